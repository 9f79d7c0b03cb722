package dev.weir.connector.kafka.client;

import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.config.internals.BrokerSecurityConfigs;

/**
 * Kafka fetches OAuth tokens only from URLs in a system property, meant for servers that take
 * client settings from strangers. Here the user owns both, so a connection's own URL is listed.
 */
final class TokenEndpoints {
  private static final String PROPERTY = BrokerSecurityConfigs.ALLOWED_SASL_OAUTHBEARER_URLS_CONFIG;
  private static final boolean LISTED_BY_USER = System.getProperty(PROPERTY) != null;
  private static final Set<String> ALLOWED = new LinkedHashSet<>();

  private TokenEndpoints() {}

  /** Never a {@code file:} URL, with which imported settings could send any file to a broker. */
  static synchronized void allow(Map<String, String> clientProperties) {
    String url =
        clientProperties.getOrDefault(SaslConfigs.SASL_OAUTHBEARER_TOKEN_ENDPOINT_URL, "").strip();
    if (!LISTED_BY_USER && url.matches("https?://[^,]+") && ALLOWED.add(url)) {
      System.setProperty(PROPERTY, String.join(",", ALLOWED));
    }
  }
}
