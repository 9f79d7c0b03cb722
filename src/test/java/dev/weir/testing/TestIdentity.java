package dev.weir.testing;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.util.Base64;

/** A key with a self-signed certificate for 127.0.0.1, in each file format that Kafka reads. */
public record TestIdentity(Path dir, String name, PrivateKey key, Certificate certificate) {
  public static final String PASSWORD = "store-Pa55";

  public static TestIdentity generate(Path dir, String name)
      throws IOException, InterruptedException, GeneralSecurityException {
    Path file = dir.resolve(name + ".generated");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    Process run =
        new ProcessBuilder(
                keytool,
                "-J-XX:TieredStopAtLevel=1",
                "-genkeypair",
                "-keyalg",
                "RSA",
                "-keysize",
                "2048",
                "-alias",
                name,
                "-dname",
                "CN=" + name,
                "-ext",
                "san=ip:127.0.0.1",
                "-storepass",
                PASSWORD,
                "-keystore",
                file.toString())
            .redirectErrorStream(true)
            .start();
    String output = new String(run.getInputStream().readAllBytes(), US_ASCII);
    if (run.waitFor() != 0) {
      throw new IOException("keytool failed: " + output);
    }
    KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
    TestIdentity identity =
        new TestIdentity(
            dir,
            name,
            (PrivateKey) store.getKey(name, PASSWORD.toCharArray()),
            store.getCertificate(name));
    identity.writeFiles();
    return identity;
  }

  /** The key and certificate, as JKS, PKCS12 or (with no password) PEM. */
  public String keystore(String type) {
    return dir.resolve(name + "-key." + type).toString();
  }

  /** The certificate alone. */
  public String truststore(String type) {
    return dir.resolve(name + "-trust." + type).toString();
  }

  public String keyPem() {
    return pem("PRIVATE KEY", key.getEncoded());
  }

  public String certificatePem() throws GeneralSecurityException {
    return pem("CERTIFICATE", certificate.getEncoded());
  }

  private void writeFiles() throws IOException, GeneralSecurityException {
    Files.writeString(Path.of(keystore("PEM")), keyPem() + certificatePem());
    Files.writeString(Path.of(truststore("PEM")), certificatePem());
    for (String type : new String[] {"JKS", "PKCS12"}) {
      KeyStore store = KeyStore.getInstance(type);
      store.load(null, null);
      store.setCertificateEntry(name, certificate);
      write(store, truststore(type));
      store.deleteEntry(name);
      store.setKeyEntry(name, key, PASSWORD.toCharArray(), new Certificate[] {certificate});
      write(store, keystore(type));
    }
  }

  private static void write(KeyStore store, String file)
      throws IOException, GeneralSecurityException {
    try (OutputStream out = Files.newOutputStream(Path.of(file))) {
      store.store(out, PASSWORD.toCharArray());
    }
  }

  private static String pem(String label, byte[] der) {
    String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
    return "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----\n";
  }
}
