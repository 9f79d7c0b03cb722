package dev.weir.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.weir.demo.LocalBroker;
import java.io.IOException;
import java.math.BigInteger;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.security.Signature;
import java.security.interfaces.RSAPublicKey;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;

/** Stands in for an OAuth identity provider: it grants signed tokens for client credentials. */
public final class TokenServer implements AutoCloseable {
  public static final String CLIENT_ID = SecuredBroker.USER;
  public static final String CLIENT_SECRET = "client-Secret-7";

  static final String AUDIENCE = "kafka";
  static final String ISSUER = "weir-tests";

  private final HttpServer server;
  private final TestIdentity signer;

  TokenServer(TestIdentity signer) throws IOException {
    this.signer = signer;
    server = HttpServer.create(new InetSocketAddress(LocalBroker.LOOPBACK, 0), 0);
    server.createContext("/token", this::grant);
    server.start();
  }

  public String url() {
    return "http://" + LocalBroker.HOST + ":" + server.getAddress().getPort() + "/token";
  }

  /** The key set with which a broker checks this server's tokens. */
  static String keySet(TestIdentity signer) {
    RSAPublicKey key = (RSAPublicKey) signer.certificate().getPublicKey();
    return "{\"keys\":[{\"kty\":\"RSA\",\"kid\":\"1\",\"alg\":\"RS256\",\"n\":\"%s\",\"e\":\"%s\"}]}"
        .formatted(unsigned(key.getModulus()), unsigned(key.getPublicExponent()));
  }

  private void grant(HttpExchange exchange) throws IOException {
    String credentials =
        Base64.getEncoder().encodeToString((CLIENT_ID + ":" + CLIENT_SECRET).getBytes(UTF_8));
    boolean known =
        ("Basic " + credentials).equals(exchange.getRequestHeaders().getFirst("Authorization"));
    byte[] body =
        (known ? "{\"access_token\":\"" + token() + "\"}" : "{\"error\":\"invalid_client\"}")
            .getBytes(UTF_8);
    exchange.sendResponseHeaders(known ? 200 : 401, body.length);
    exchange.getResponseBody().write(body);
    exchange.close();
  }

  private String token() throws IOException {
    long now = Instant.now().getEpochSecond();
    String claims =
        "{\"sub\":\"%s\",\"aud\":\"%s\",\"iss\":\"%s\",\"iat\":%d,\"exp\":%d}"
            .formatted(CLIENT_ID, AUDIENCE, ISSUER, now, now + 3600);
    String content =
        base64("{\"alg\":\"RS256\",\"kid\":\"1\"}".getBytes(UTF_8))
            + "."
            + base64(claims.getBytes(UTF_8));
    try {
      Signature signature = Signature.getInstance("SHA256withRSA");
      signature.initSign(signer.key());
      signature.update(content.getBytes(UTF_8));
      return content + "." + base64(signature.sign());
    } catch (GeneralSecurityException e) {
      throw new IOException(e);
    }
  }

  private static String unsigned(BigInteger number) {
    byte[] bytes = number.toByteArray();
    return base64(Arrays.copyOfRange(bytes, bytes[0] == 0 ? 1 : 0, bytes.length));
  }

  private static String base64(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
