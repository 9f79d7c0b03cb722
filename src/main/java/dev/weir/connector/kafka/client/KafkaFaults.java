package dev.weir.connector.kafka.client;

import dev.weir.connector.kafka.probe.ClusterProbe;
import dev.weir.connector.kafka.probe.Finding;
import dev.weir.connector.kafka.probe.SecurityFaults;
import dev.weir.problem.ProblemException;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TimeoutException;

/** Turns the Kafka client's failures into sentences for the user. */
public final class KafkaFaults {
  private KafkaFaults() {}

  /**
   * Where the client does not say what went wrong, probes the cluster, which can take seconds.
   *
   * @param client the client's properties
   * @param action what was being done, such as "read topic 'orders'"
   */
  public static ProblemException explain(
      Map<String, String> client, String action, Throwable failure) {
    return explain(client, action, failure, () -> ClusterProbe.start(client).join());
  }

  static ProblemException explain(
      Map<String, String> client, String action, Throwable failure, Supplier<Finding> probe) {
    String servers = client.getOrDefault(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, "");
    String reason = String.valueOf(ExceptionUtils.getRootCause(failure).getMessage());
    String plain = "Cannot " + action + " at " + servers + ": " + reason;
    String message;
    if (ExceptionUtils.indexOfType(failure, AuthorizationException.class) >= 0) {
      message = "This account is not authorised to " + action + ".";
    } else if (isSilence(failure)) {
      message =
          probe
              .get()
              .fault()
              .orElse(
                  plain
                      + " (its brokers do answer; a slow cluster may need a longer 'properties.request.timeout.ms').");
    } else if (reason.contains(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG)) {
      message = probe.get().fault().orElse(plain);
    } else {
      message = SecurityFaults.explain(failure, servers).orElse(plain);
    }
    return new ProblemException(message, failure);
  }

  /** A call made just as another thread gives the client up fails with an IllegalStateException. */
  public static boolean isSilence(Throwable failure) {
    return failure instanceof IllegalStateException
        || ExceptionUtils.indexOfType(failure, TimeoutException.class) >= 0;
  }
}
