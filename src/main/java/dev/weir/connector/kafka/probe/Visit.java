package dev.weir.connector.kafka.probe;

import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.requests.MetadataResponse;
import org.apache.kafka.common.security.auth.SecurityProtocol;

/**
 * What came of signing in at one address.
 *
 * @param fault why there was no answer, as the end of a sentence that begins with the address
 * @param timedOut whether more patience might have got one
 */
record Visit(Address address, Optional<MetadataResponse> answer, String fault, boolean timedOut) {
  private static final Duration IDENTIFY_TIMEOUT = Duration.ofSeconds(1);

  /** A refused certificate or password is thrown, as the client throws it. */
  static Visit to(Address address, AdminClientConfig config, Duration timeout) {
    try {
      address.connect(timeout).close();
    } catch (UnknownHostException e) {
      return failed(address, "has a host name that DNS does not know");
    } catch (SocketTimeoutException e) {
      return unanswered(address, "does not answer; a firewall or a missing VPN may be in the way");
    } catch (ConnectException e) {
      return failed(address, "refused the connection, so no broker listens on that port");
    } catch (IOException e) {
      return failed(address, "has no route from this machine (" + e.getMessage() + ")");
    }
    try {
      return new Visit(address, Optional.of(Handshake.with(address, config, timeout)), "", false);
    } catch (SocketTimeoutException e) {
      return unanswered(address, "accepts connections but does not answer as a Kafka broker");
    } catch (IOException e) {
      String protocol = config.getString(AdminClientConfig.SECURITY_PROTOCOL_CONFIG);
      return failed(
          address,
          mismatch(SecurityProtocol.forName(protocol), address.identify(IDENTIFY_TIMEOUT)));
    }
  }

  /** An advertised {@code localhost} may well lead to some other cluster. */
  Visit expecting(MetadataResponse cluster) {
    return answer.isEmpty() || Objects.equals(answer.get().clusterId(), cluster.clusterId())
        ? this
        : failed(address, "belongs to another cluster");
  }

  private static Visit failed(Address address, String fault) {
    return new Visit(address, Optional.empty(), fault, false);
  }

  private static Visit unanswered(Address address, String fault) {
    return new Visit(address, Optional.empty(), fault, true);
  }

  /** A broker hangs up without a word on a client that speaks another protocol. */
  private static String mismatch(SecurityProtocol used, Address.Listener listener) {
    String fix = ". Set 'properties.security.protocol' to ";
    return switch (listener) {
      case OTHER ->
          "does not answer as a Kafka broker that speaks "
              + used
              + ". Check the port and the security protocol";
      case TLS ->
          switch (used) {
            case PLAINTEXT, SASL_PLAINTEXT -> "expects TLS" + fix + "SSL or SASL_SSL";
            case SSL ->
                "expects a client certificate or a SASL sign-in" + fix + "SASL_SSL for the latter";
            case SASL_SSL -> "hung up during sign-in; it may expect a client certificate";
          };
      case PLAIN_KAFKA ->
          switch (used) {
            case SSL, SASL_SSL -> "does not use TLS" + fix + "PLAINTEXT or SASL_PLAINTEXT";
            case PLAINTEXT -> "expects a SASL sign-in" + fix + "SASL_PLAINTEXT";
            case SASL_PLAINTEXT -> "hung up during sign-in";
          };
    };
  }
}
