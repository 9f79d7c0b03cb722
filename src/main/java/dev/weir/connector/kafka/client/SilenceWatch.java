package dev.weir.connector.kafka.client;

import dev.weir.problem.ProblemException;
import java.time.Duration;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/**
 * Finds out why nothing arrives. The consumer itself retries for ever, whether the topic is gone or
 * the broker is.
 */
final class SilenceWatch {
  /** Long enough for a broker to restart. */
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private static final Duration BETWEEN_CHECKS = Duration.ofSeconds(2);

  private final KafkaCluster cluster;
  private final TopicInfo topic;
  private Duration silence = Duration.ZERO;
  private Duration sinceCheck = Duration.ZERO;
  private @Nullable Future<TopicDescription> check;

  SilenceWatch(KafkaCluster cluster, TopicInfo topic) {
    this.cluster = cluster;
    this.topic = topic;
  }

  void heard() {
    silence = Duration.ZERO;
    sinceCheck = Duration.ZERO;
  }

  /** Notes a wait in vain; {@code owed} is whether the read knows of offsets yet to come. */
  void waited(Duration time, boolean owed) {
    silence = silence.plus(time);
    sinceCheck = sinceCheck.plus(time);
    if (check != null && check.isDone()) {
      if (answers(check) && !owed) {
        heard();
      }
      check = null;
      sinceCheck = Duration.ZERO;
    } else if (check == null && sinceCheck.compareTo(BETWEEN_CHECKS) > 0) {
      check = cluster.describing(topic.name());
    }
    if (silence.compareTo(PATIENCE) > 0) {
      throw KafkaFaults.explain(
          cluster.properties(),
          "read topic '" + topic.name() + "'",
          new TimeoutException("Nothing arrived for " + PATIENCE.toSeconds() + " seconds"));
    }
  }

  private boolean answers(Future<TopicDescription> done) {
    try {
      if (cluster.await("see the topic", done).topicId().toString().equals(topic.id())) {
        return true;
      }
    } catch (ProblemException e) {
      if (!(e.getCause() instanceof UnknownTopicOrPartitionException)) {
        return false;
      }
    }
    throw new ProblemException("Topic '" + topic.name() + "' was deleted while it was being read.");
  }
}
