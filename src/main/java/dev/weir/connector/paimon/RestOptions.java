package dev.weir.connector.paimon;

import dev.weir.problem.ProblemException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Map;

/** Checks the options of a REST catalog, about which Paimon's client says little. */
final class RestOptions {
  static final String URI_KEY = "uri";

  private RestOptions() {}

  static void check(Map<String, String> options) {
    server(options);
    require(options, Lake.WAREHOUSE, "give the catalog's name on the server");
    switch (options.getOrDefault("token.provider", "")) {
      case "bear" -> require(options, "token", "the provider bear sends it to the server");
      case "dlf" -> checkDlf(options);
      default ->
          throw new ProblemException(
              "Option 'token.provider' must be bear (in this spelling) or dlf for a REST catalog.");
    }
  }

  /** Scheme, host, port and path, in one spelling. */
  static String server(Map<String, String> options) {
    String given = require(options, URI_KEY, "give the address of the REST catalog").strip();
    try {
      // Paimon, too, takes an address without a scheme as http.
      URI uri = new URI(given.contains("://") ? given : "http://" + given).parseServerAuthority();
      boolean secure = "https".equals(uri.getScheme());
      if (uri.getHost() == null || !(secure || "http".equals(uri.getScheme()))) {
        throw new URISyntaxException(given, "Expected http://HOST or https://HOST");
      }
      int port = uri.getPort() >= 0 ? uri.getPort() : secure ? 443 : 80;
      String host = uri.getHost().toLowerCase(Locale.ROOT);
      return "%s://%s:%d%s"
          .formatted(uri.getScheme(), host, port, uri.getPath().replaceAll("/+$", ""));
    } catch (URISyntaxException e) {
      throw new ProblemException("Option 'uri' is no address. " + e.getMessage(), e);
    }
  }

  private static void checkDlf(Map<String, String> options) {
    boolean keys = has(options, "dlf.access-key-id") && has(options, "dlf.access-key-secret");
    if (!keys && !has(options, "dlf.token-path") && !has(options, "dlf.token-loader")) {
      throw new ProblemException(
          "Option 'token.provider' is dlf, which needs credentials: set 'dlf.access-key-id' and"
              + " 'dlf.access-key-secret', or 'dlf.token-path', or 'dlf.token-loader'.");
    }
  }

  private static String require(Map<String, String> options, String key, String why) {
    if (!has(options, key)) {
      throw new ProblemException("Option '%s' is missing: %s.".formatted(key, why));
    }
    return options.getOrDefault(key, "");
  }

  private static boolean has(Map<String, String> options, String key) {
    return !options.getOrDefault(key, "").isBlank();
  }
}
