package dev.weir.pipeline.run;

import dev.weir.pipeline.job.Calls;
import dev.weir.pipeline.job.Failures;
import dev.weir.pipeline.job.PipelineJob;
import dev.weir.pipeline.job.TaskReport;
import dev.weir.pipeline.plan.Pipeline;
import dev.weir.pipeline.status.RunStatus;
import dev.weir.pipeline.status.RunStatus.State;
import dev.weir.problem.ProblemException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.accumulators.AccumulatorHelper;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of a pipeline. A thread of its own stays with the job until it has ended. */
public final class PipelineRun {
  private static final Logger LOG = LoggerFactory.getLogger(PipelineRun.class);
  private static final Duration POLL = Duration.ofMillis(50);

  /** After this long a stop gives up on its savepoint, which costs time but no rows. */
  private static final Duration STOP_PATIENCE = Duration.ofSeconds(60);

  private final Launch launch;
  private final CompletableFuture<MiniCluster> starting;
  private final Recall claims;
  private final RunReports reports;
  private final CompletableFuture<RunStatus> ended = new CompletableFuture<>();
  private volatile RunStatus status;
  private volatile boolean stopAsked;
  private volatile @Nullable ProblemException failure;
  private SavedPipeline saved;

  PipelineRun(Launch launch, CompletableFuture<MiniCluster> starting, Recall claims) {
    this.launch = launch;
    this.starting = starting;
    this.claims = claims;
    saved = launch.saved();
    reports = new RunReports(launch.changes());
    status = reports.status(State.STARTING, null);
  }

  /** That of its saved state, and so the same in every run of the pipeline. */
  public String id() {
    return launch.folder().id();
  }

  public Pipeline pipeline() {
    return launch.plan().pipeline();
  }

  public RunStatus status() {
    return status;
  }

  /** Completes normally, however the run ends. */
  public CompletableFuture<RunStatus> ended() {
    return ended;
  }

  /** Why a failed run did, as thrown; it may be a refusal with a remedy. */
  public Optional<ProblemException> failure() {
    return Optional.ofNullable(failure);
  }

  /** Asks the run to commit what it has read and end. Returns at once. */
  public void stop() {
    stopAsked = true;
  }

  void begin() {
    Thread thread = new Thread(this::run, "weir-pipeline-" + id());
    thread.setDaemon(true);
    thread.start();
  }

  private void run() {
    State last = State.FAILED;
    try {
      last = supervise(starting.join());
    } catch (Exception | Error e) {
      LOG.error("Pipeline {} failed", pipeline().name(), e);
      failure = Failures.explain(e);
    } finally {
      claims.close();
      status = reports.status(last, failure().map(ProblemException::getMessage).orElse(null));
      ended.complete(status);
    }
  }

  private State supervise(MiniCluster cluster) throws Exception {
    JobID job = cluster.submitJob(launch.graph()).get().getJobID();
    CompletableFuture<JobResult> result = cluster.requestJobResult(job);
    try {
      watch(cluster, job, result);
    } finally {
      if (!result.isDone()) {
        var unusedMayHaveEnded = cluster.cancelJob(job);
      }
      // The claim on the saved state must outlast the job.
      var unusedResult = result.join();
    }
    return conclude(result.get());
  }

  private void watch(MiniCluster cluster, JobID job, CompletableFuture<JobResult> result) {
    CompletableFuture<?> savepoint = null;
    long stoppingSince = 0;
    while (!isDoneSoon(result)) {
      Calls.Progress progress = progress(cluster, job, result);
      boolean running = progress.tasks().size() == pipeline().parallelism();
      boolean stopping = stopAsked || (running && isDrained(progress.tasks()));
      reports.take(progress.tasks());
      status = reports.status(stateOf(stopping, running, progress), progress.failure());
      remember(status.checkpoints() > 0);
      reports.links().forEach(link -> claims.claimTable(link.place(), link.keyed()));
      stoppingSince = stopAsked && stoppingSince == 0 ? System.nanoTime() : stoppingSince;
      if (stopAsked && savepoint == null && !running) {
        return;
      } else if (stopAsked && System.nanoTime() - stoppingSince > STOP_PATIENCE.toNanos()) {
        return;
      } else if (stopping
          && running
          && (savepoint == null || savepoint.isCompletedExceptionally())) {
        // It fails while the writers are still starting, and is then tried again.
        savepoint =
            cluster.stopWithSavepoint(
                job,
                PipelineJob.location(launch.runFolder()),
                false,
                SavepointFormatType.CANONICAL);
      }
    }
  }

  private static State stateOf(boolean stopping, boolean running, Calls.Progress progress) {
    if (stopping) {
      return State.STOPPING;
    } else if (progress.failure() != null) {
      return State.RESTARTING;
    }
    return running ? State.RUNNING : State.STARTING;
  }

  private static boolean isDoneSoon(CompletableFuture<JobResult> result) {
    try {
      result.get(POLL.toMillis(), TimeUnit.MILLISECONDS);
      return true;
    } catch (TimeoutException e) {
      return false;
    } catch (InterruptedException | ExecutionException e) {
      throw new CompletionException(e);
    }
  }

  /** A job that is starting has no coordinator to ask, and one that ends may never answer. */
  private static Calls.Progress progress(
      MiniCluster cluster, JobID job, CompletableFuture<JobResult> result) {
    var none = new Calls.Progress(List.of(), null);
    CompletableFuture<Calls.Progress> answer =
        cluster
            .deliverCoordinationRequestToCoordinator(
                job, PipelineJob.COORDINATOR_UID, PipelineJob.progressRequest())
            .thenApply(Calls.Progress.class::cast)
            .exceptionally(unreachable -> none);
    CompletableFuture.anyOf(answer, result).join();
    return answer.getNow(none);
  }

  private boolean isDrained(List<TaskReport> tasks) {
    Set<String> drained =
        tasks.stream().flatMap(task -> task.drained().stream()).collect(Collectors.toSet());
    return pipeline().feed().bounded()
        && launch.plan().shards().stream().allMatch(shard -> drained.contains(shard.id()));
  }

  private void remember(boolean checkpointed) {
    SavedPipeline next =
        saved.with(
            reports.links().stream().map(launch.identity()::stored).collect(Collectors.toSet()),
            checkpointed);
    if (!next.equals(saved)) {
      List<SavedPipeline.Link> added =
          next.links().stream().filter(link -> !saved.links().contains(link)).toList();
      launch.folder().saveChecked(next, other -> launch.identity().refuseTwin(other, added));
      saved = next;
    }
  }

  private State conclude(JobResult result) throws Exception {
    var accumulators =
        AccumulatorHelper.deserializeAccumulators(
            result.getAccumulatorResults(), getClass().getClassLoader());
    List<TaskReport> last =
        accumulators.containsKey(PipelineJob.REPORTS)
            ? ((List<?>) Objects.requireNonNull(accumulators.get(PipelineJob.REPORTS)).get())
                .stream().map(TaskReport.class::cast).toList()
            : List.of();
    reports.take(last);
    remember(launch.folder().newestSnapshot().isPresent());
    launch.folder().prune();
    if (result.getSerializedThrowable().isPresent()) {
      throw result.getSerializedThrowable().get();
    } else if (result.isSuccess() && isDrained(last)) {
      return State.DRAINED;
    } else if (!stopAsked) {
      throw new ProblemException(
          "The pipeline ended before it had read everything. Run it again to go on.");
    }
    return State.STOPPED;
  }
}
