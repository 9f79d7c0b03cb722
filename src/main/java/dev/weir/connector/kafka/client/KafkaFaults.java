package dev.weir.connector.kafka.client;

import dev.weir.problem.ProblemException;
import java.util.Map;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TimeoutException;

/** Turns the Kafka client's failures into sentences for the user. */
public final class KafkaFaults {
  private KafkaFaults() {}

  /**
   * @param client the client's properties
   * @param action what was being done, such as "read topic 'orders'"
   */
  public static ProblemException explain(
      Map<String, String> client, String action, Throwable failure) {
    String servers = client.get(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG);
    String reason = ExceptionUtils.getRootCause(failure).getMessage();
    if (ExceptionUtils.indexOfType(failure, AuthorizationException.class) >= 0) {
      return new ProblemException("This account is not authorised to " + action + ".", failure);
    } else if (ExceptionUtils.indexOfType(failure, AuthenticationException.class) >= 0) {
      return new ProblemException("Cannot sign in to Kafka at " + servers + ": " + reason, failure);
    } else if (ExceptionUtils.indexOfType(failure, TimeoutException.class) >= 0) {
      return new ProblemException(
          "Cannot reach Kafka at " + servers + ". Check the address and the security protocol.",
          failure);
    }
    return new ProblemException("Cannot " + action + " at " + servers + ": " + reason, failure);
  }
}
