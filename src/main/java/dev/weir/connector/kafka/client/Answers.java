package dev.weir.connector.kafka.client;

import dev.weir.connector.kafka.probe.ClusterProbe;
import dev.weir.connector.kafka.probe.Finding;
import dev.weir.problem.ProblemException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.common.errors.AuthenticationException;

/**
 * Waits for one cluster's answers. When one is late, the cluster is probed meanwhile, so that the
 * cause is known by the deadline, and a wrong address fails long before it.
 */
final class Answers {
  private static final long LATE_MILLIS = 1000;
  private static final long POLL_MILLIS = 50;

  private final Map<String, String> properties;
  private final Runnable disconnect;

  /** Once it has answered, a cluster gets the whole deadline, in which a broker may restart. */
  private volatile boolean hasAnswered;

  /**
   * Calls {@code disconnect} when the cluster proves unusable. The client would try again for ever,
   * and with a wrong password that can lock the account.
   */
  Answers(Map<String, String> properties, Runnable disconnect) {
    this.properties = properties;
    this.disconnect = disconnect;
  }

  <T> T await(String action, Future<T> answer) {
    CompletableFuture<Finding> probe = null;
    for (long millis = LATE_MILLIS; ; millis = POLL_MILLIS) {
      try {
        T value = answer.get(millis, TimeUnit.MILLISECONDS);
        hasAnswered = true;
        return value;
      } catch (TimeoutException late) {
        if (probe == null) {
          probe = ClusterProbe.start(properties);
        } else if (!hasAnswered && probe.isDone() && probe.join().hopeless()) {
          disconnect.run();
          throw new ProblemException(probe.join().fault().orElseThrow());
        }
      } catch (ExecutionException e) {
        Throwable failure = Objects.requireNonNullElse(e.getCause(), e);
        if (failure instanceof AuthenticationException
            || (!hasAnswered && KafkaFaults.isSilence(failure))) {
          disconnect.run();
        }
        throw probe == null
            ? KafkaFaults.explain(properties, action, failure)
            : KafkaFaults.explain(properties, action, failure, probe::join);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new CancellationException();
      }
    }
  }
}
