package dev.weir.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;

/**
 * Names one secret, as {@code owner/option}, or {@code owner/option/field} inside a JAAS line. The
 * parts are URL-encoded, so that no name can end the reference that holds it.
 */
record SecretName(String id) {
  static SecretName of(String owner) {
    return new SecretName(URLEncoder.encode(owner, UTF_8));
  }

  SecretName child(String part) {
    return new SecretName(id + "/" + URLEncoder.encode(part, UTF_8));
  }

  boolean belongsTo(String owner) {
    return id.startsWith(of(owner).id + "/");
  }

  String reference() {
    return "${secret:" + id + "}";
  }

  String owner() {
    return part(0);
  }

  /** For a sentence: {@code 'option'}, or {@code the password in 'option'}. */
  String label() {
    String option = "'" + part(1) + "'";
    return part(2).isEmpty() ? option : "the " + part(2) + " in " + option;
  }

  private String part(int index) {
    String[] parts = id.split("/", -1);
    return index < parts.length ? URLDecoder.decode(parts[index], UTF_8) : "";
  }
}
