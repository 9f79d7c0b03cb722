package dev.weir.pipeline.job;

import dev.weir.pipeline.fit.Gatekeeper;
import dev.weir.pipeline.fit.Tables;
import dev.weir.pipeline.plan.Stores;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.runtime.operators.coordination.CoordinationRequest;
import org.apache.flink.runtime.operators.coordination.CoordinationRequestHandler;
import org.apache.flink.runtime.operators.coordination.CoordinationResponse;
import org.apache.flink.runtime.operators.coordination.OperatorCoordinator;
import org.apache.flink.runtime.operators.coordination.OperatorEvent;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * The job's one place for what its tasks share: changes to tables, the count of rejected messages
 * and progress. It keeps no state, since the tables and the tasks hold all of it.
 */
final class Coordinator implements OperatorCoordinator, CoordinationRequestHandler {
  record Provider(OperatorID operator, JobPlan plan) implements OperatorCoordinator.Provider {
    @Override
    public OperatorID getOperatorId() {
      return operator;
    }

    @Override
    public OperatorCoordinator create(Context context) {
      return new Coordinator(plan);
    }
  }

  private final JobPlan plan;

  /** Catalogs are slow, and the thread that calls here runs the whole job. */
  private final ExecutorService tablesThread =
      Executors.newSingleThreadExecutor(new ExecutorThreadFactory("weir-pipeline-tables"));

  private final Map<Integer, TaskReport> reports = new HashMap<>();
  private @Nullable String failure;
  private @Nullable Stores stores;
  private @Nullable Gatekeeper gatekeeper;

  private Coordinator(JobPlan plan) {
    this.plan = plan;
  }

  @Override
  public CompletableFuture<CoordinationResponse> handleCoordinationRequest(
      CoordinationRequest call) {
    if (call instanceof Calls.AskTables ask) {
      return CompletableFuture.supplyAsync(() -> answer(ask.request()), tablesThread);
    } else if (call instanceof Calls.Report report) {
      reports.put(report.report().task(), report.report());
      if (reports.size() == plan.pipeline().parallelism() && report.report().checkpoints() > 0) {
        failure = null;
      }
      return CompletableFuture.completedFuture(
          new Calls.RejectedInJob(
              reports.values().stream().mapToLong(r -> r.counts().rejected()).sum()));
    }
    return CompletableFuture.completedFuture(
        new Calls.Progress(List.copyOf(reports.values()), failure));
  }

  private CoordinationResponse answer(Tables.Request request) {
    try {
      if (gatekeeper == null) {
        stores = new Stores(plan.pipeline());
        gatekeeper = new Gatekeeper(stores.all(), plan.admitted(), plan.options());
      }
      return new Calls.TablesAnswer(gatekeeper.ask(request), null);
    } catch (RuntimeException e) {
      return new Calls.TablesAnswer(null, e);
    }
  }

  @Override
  public void executionAttemptFailed(int task, int attempt, @Nullable Throwable reason) {
    reports.remove(task);
    if (reason != null) {
      failure = Failures.explain(reason).getMessage();
    }
  }

  @Override
  public void subtaskReset(int task, long checkpoint) {
    reports.remove(task);
  }

  @Override
  public void resetToCheckpoint(long checkpoint, byte @Nullable [] state) {
    reports.clear();
  }

  @Override
  public void checkpointCoordinator(long checkpoint, CompletableFuture<byte[]> state) {
    state.complete(new byte[0]);
  }

  @Override
  public void close() {
    tablesThread.execute(
        () -> {
          if (stores != null) {
            stores.close();
          }
        });
    tablesThread.shutdown();
  }

  @Override
  public void start() {}

  @Override
  public void notifyCheckpointComplete(long checkpoint) {}

  @Override
  public void executionAttemptReady(int task, int attempt, SubtaskGateway gateway) {}

  @Override
  public void handleEventFromOperator(int task, int attempt, OperatorEvent event) {}
}
