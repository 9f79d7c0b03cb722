package dev.weir.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.dag.Pipeline;
import org.apache.flink.client.deployment.executors.PipelineExecutorUtils;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.PipelineExecutor;
import org.apache.flink.core.execution.PipelineExecutorFactory;
import org.apache.flink.core.execution.PipelineExecutorServiceLoader;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterJobClient;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.transformations.StreamExchangeMode;
import org.jspecify.annotations.Nullable;

/** The jobs of one statement. Flink submits through here, so none can outlive it unseen. */
final class Jobs
    implements PipelineExecutorServiceLoader, PipelineExecutorFactory, PipelineExecutor {

  private record Job(MiniCluster cluster, JobID id, CompletableFuture<JobResult> result) {}

  private final Engine engine;
  private final List<Job> submitted = new ArrayList<>();

  Jobs(Engine engine) {
    this.engine = engine;
  }

  @Override
  public CompletableFuture<JobClient> execute(
      Pipeline pipeline, Configuration configuration, ClassLoader loader) throws Exception {
    StreamGraph graph = PipelineExecutorUtils.getStreamGraph(pipeline, configuration);
    // Batch jobs flush only full buffers; rows must come at once for LIMIT to stop a read.
    long flushMillis = configuration.get(ExecutionOptions.BUFFER_TIMEOUT).toMillis();
    graph.getStreamNodes().stream()
        .flatMap(node -> node.getOutEdges().stream())
        .forEach(
            edge ->
                edge.setBufferTimeout(
                    edge.getExchangeMode() == StreamExchangeMode.BATCH ? -1 : flushMillis));
    MiniCluster cluster = engine.cluster().get();
    // Not interruptible: a job that was handed over must be known here.
    JobID id = cluster.submitJob(graph).join().getJobID();
    submitted.add(new Job(cluster, id, cluster.requestJobResult(id)));
    return CompletableFuture.completedFuture(
        new MiniClusterJobClient(
            id, cluster, loader, MiniClusterJobClient.JobFinalizationBehavior.NOTHING));
  }

  boolean isEmpty() {
    return submitted.isEmpty();
  }

  /** Completes when every job has ended, however it did. */
  CompletableFuture<?> ended() {
    return CompletableFuture.allOf(
        submitted.stream().map(Job::result).toArray(CompletableFuture[]::new));
  }

  /** Why a job did not finish, if one did not; ask once they have ended. */
  @Nullable Throwable failure(ClassLoader loader) {
    for (Job job : submitted) {
      try {
        var unusedResult = job.result.join().toJobExecutionResult(loader);
      } catch (Exception e) {
        return e;
      }
    }
    return null;
  }

  /** Cancels what still runs, and waits a while for it to end. */
  @SuppressWarnings("FutureReturnValueIgnored") // A job may end by itself first; ended() tells.
  void stop() {
    submitted.stream()
        .filter(job -> !job.result.isDone())
        .forEach(job -> job.cluster.cancelJob(job.id));
    ended().handle((result, failure) -> true).completeOnTimeout(false, 10, TimeUnit.SECONDS).join();
    submitted.clear();
  }

  @Override
  public PipelineExecutorFactory getExecutorFactory(Configuration configuration) {
    return this;
  }

  @Override
  public Stream<String> getExecutorNames() {
    return Stream.of(getName());
  }

  @Override
  public String getName() {
    return "weir";
  }

  @Override
  public boolean isCompatibleWith(Configuration configuration) {
    return true;
  }

  @Override
  public PipelineExecutor getExecutor(Configuration configuration) {
    return this;
  }
}
