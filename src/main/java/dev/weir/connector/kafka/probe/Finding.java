package dev.weir.connector.kafka.probe;

import java.util.Optional;

/**
 * The outcome of a {@link ClusterProbe}.
 *
 * @param brokers how many brokers answered
 * @param fault what is wrong, in words for the user
 * @param hopeless whether every broker turned the client away, so that waiting will not help
 */
public record Finding(int brokers, Optional<String> fault, boolean hopeless) {
  static Finding failure(String fault, boolean hopeless) {
    return new Finding(0, Optional.of(fault), hopeless);
  }
}
