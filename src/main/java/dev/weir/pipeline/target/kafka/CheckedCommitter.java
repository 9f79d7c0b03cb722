package dev.weir.pipeline.target.kafka;

import dev.weir.connector.kafka.client.KafkaCluster;
import dev.weir.pipeline.plan.RefusedException;
import dev.weir.pipeline.plan.StartOptions;
import dev.weir.problem.ProblemException;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import org.apache.flink.api.connector.sink2.Committer;
import org.apache.flink.connector.kafka.sink.KafkaCommittable;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.common.errors.TransactionalIdNotFoundException;
import org.jspecify.annotations.Nullable;

/**
 * Asks the broker what became of a transaction that could not be committed. Flink's committer only
 * logs that one was aborted, which loses its messages, and fails for good on one that was committed
 * so long ago that the broker has forgotten it.
 */
record CheckedCommitter(Committer<KafkaCommittable> flink, KafkaCluster cluster)
    implements Committer<KafkaCommittable> {
  @Override
  public void commit(Collection<CommitRequest<KafkaCommittable>> requests)
      throws IOException, InterruptedException {
    List<Watched> watched = requests.stream().map(Watched::new).toList();
    flink.commit(List.copyOf(watched));
    for (Watched each : watched) {
      if (each.failure != null) {
        settle(each.request, each.failure);
      }
    }
  }

  private void settle(CommitRequest<KafkaCommittable> request, Throwable failure) {
    KafkaCommittable transaction = request.getCommittable();
    TransactionState state = stateOf(transaction.getTransactionalId());
    boolean restored = transaction.getProducer().isEmpty();
    if (state == TransactionState.COMPLETE_ABORT || state == TransactionState.PREPARE_ABORT) {
      throw new RefusedException(
          "Kafka aborted a transaction before it could be committed, so the target topics lack the messages of the last checkpoint.",
          new StartOptions(false, true));
    } else if (state == TransactionState.COMPLETE_COMMIT
        || state == TransactionState.PREPARE_COMMIT
        || (state == null && restored)) {
      request.signalAlreadyCommitted();
    } else {
      request.signalFailedWithUnknownReason(failure);
    }
  }

  /** Null if the broker does not know the transaction. */
  private @Nullable TransactionState stateOf(String id) {
    try {
      return cluster
          .await(
              "describe a transaction",
              cluster.admin().describeTransactions(List.of(id)).description(id))
          .state();
    } catch (ProblemException e) {
      if (e.getCause() instanceof TransactionalIdNotFoundException) {
        return null;
      }
      throw e;
    }
  }

  @Override
  public void close() throws Exception {
    try (cluster) {
      flink.close();
    }
  }

  /** Holds back a request's failure. */
  private static final class Watched implements CommitRequest<KafkaCommittable> {
    private final CommitRequest<KafkaCommittable> request;
    private @Nullable Throwable failure;

    Watched(CommitRequest<KafkaCommittable> request) {
      this.request = request;
    }

    @Override
    public void signalFailedWithKnownReason(Throwable reason) {
      failure = reason;
    }

    @Override
    public void signalFailedWithUnknownReason(Throwable reason) {
      failure = reason;
    }

    @Override
    public KafkaCommittable getCommittable() {
      return request.getCommittable();
    }

    @Override
    public int getNumberOfRetries() {
      return request.getNumberOfRetries();
    }

    @Override
    public void retryLater() {
      request.retryLater();
    }

    @Override
    public void updateAndRetryLater(KafkaCommittable changed) {
      request.updateAndRetryLater(changed);
    }

    @Override
    public void signalAlreadyCommitted() {
      request.signalAlreadyCommitted();
    }
  }
}
