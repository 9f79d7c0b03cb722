package dev.weir.pipeline.target.paimon;

import dev.weir.pipeline.target.Destination;
import dev.weir.pipeline.target.TargetRow;
import dev.weir.pipeline.target.TargetTable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.VoidSerializer;
import org.apache.flink.api.java.typeutils.GenericTypeInfo;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExternalizedCheckpointRetention;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.source.legacy.RichParallelSourceFunction;
import org.apache.flink.table.data.RowData;

/** A running job that writes whatever rows a test hands to it, with checkpoints on demand. */
final class SinkJob implements AutoCloseable {
  private static final Map<String, BlockingQueue<TargetRow>> WAITING = new ConcurrentHashMap<>();
  private static final Duration ON_DEMAND = Duration.ofDays(30);

  private final MiniCluster cluster;
  private final Path state;
  private final String queues = UUID.randomUUID().toString();
  private final int parallelism;
  private final JobID job;

  static MiniCluster startCluster() throws Exception {
    Configuration config = new Configuration();
    for (String key :
        List.of("rest.bind-address", "jobmanager.bind-host", "taskmanager.bind-host")) {
      config.setString(key, "127.0.0.1");
    }
    config.setString("rest.bind-port", "0");
    config.setString("security.delegation.tokens.enabled", "false");
    config.setString("classloader.check-leaked-classloader", "false");
    MiniCluster cluster =
        new MiniCluster(
            new MiniClusterConfiguration.Builder()
                .setConfiguration(config)
                .setNumSlotsPerTaskManager(4)
                .build());
    cluster.start();
    return cluster;
  }

  /**
   * @param restored a savepoint or checkpoint, or null
   */
  SinkJob(
      MiniCluster cluster, Destination destination, Path state, int parallelism, String restored)
      throws Exception {
    this.cluster = cluster;
    this.state = state;
    this.parallelism = parallelism;
    Configuration config = new Configuration();
    config.set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, state.toUri().toString());
    config.set(
        CheckpointingOptions.EXTERNALIZED_CHECKPOINT_RETENTION,
        ExternalizedCheckpointRetention.RETAIN_ON_CANCELLATION);
    config.setString("restart-strategy.type", "none");
    config.setString("pipeline.generic-types", "false");
    StreamExecutionEnvironment environment = new StreamExecutionEnvironment(config);
    environment.setParallelism(parallelism).enableCheckpointing(ON_DEMAND.toMillis());
    environment.getConfig().enableObjectReuse();
    destination.write(
        environment.addSource(new Handed(queues), new ChainedRows()).uid("rows"),
        "sink",
        "tester",
        List.of());
    JobGraph graph = environment.getStreamGraph().getJobGraph();
    if (restored != null) {
      graph.setSavepointRestoreSettings(SavepointRestoreSettings.forPath(restored));
    }
    job = cluster.submitJob(graph).get().getJobID();
  }

  /** Returns once the task has taken the rows. */
  void send(int task, TargetTable table, RowData... rows) {
    BlockingQueue<TargetRow> queue = queue(queues, task % parallelism);
    Stream.of(rows).forEach(row -> queue.add(new TargetRow(table, row)));
    await(queue::isEmpty);
  }

  String checkpoint() throws Exception {
    awaitRunning();
    return cluster.triggerCheckpoint(job).get();
  }

  String stop() throws Exception {
    awaitRunning();
    return cluster
        .stopWithSavepoint(job, state.toUri().toString(), false, SavepointFormatType.CANONICAL)
        .get();
  }

  Throwable failure() throws Exception {
    return cluster
        .requestJobResult(job)
        .get()
        .getSerializedThrowable()
        .orElseThrow()
        .deserializeError(getClass().getClassLoader());
  }

  @Override
  public void close() throws Exception {
    if (!hasEnded()) {
      cluster.cancelJob(job).get();
    }
    cluster.requestJobResult(job).get();
  }

  private void awaitRunning() throws Exception {
    await(
        () ->
            StreamSupport.stream(
                        cluster
                            .getExecutionGraph(job)
                            .join()
                            .getAllExecutionVertices()
                            .spliterator(),
                        false)
                    .filter(task -> task.getExecutionState() == ExecutionState.RUNNING)
                    .count()
                == 2L * parallelism + 1);
    if (hasEnded()) {
      throw new AssertionError("The job failed", failure());
    }
  }

  private void await(BooleanSupplier condition) {
    while (!hasEnded() && !condition.getAsBoolean()) {
      LockSupport.parkNanos(2_000_000);
    }
  }

  private boolean hasEnded() {
    return cluster.getJobStatus(job).join().isGloballyTerminalState();
  }

  private static BlockingQueue<TargetRow> queue(String queues, int task) {
    return WAITING.computeIfAbsent(queues + task, key -> new LinkedBlockingQueue<>());
  }

  @SuppressWarnings("deprecation") // The shortest source that never ends.
  private static final class Handed extends RichParallelSourceFunction<TargetRow> {
    private static final long serialVersionUID = 1;
    private final String queues;
    private volatile boolean running = true;

    Handed(String queues) {
      this.queues = queues;
    }

    @Override
    public void run(SourceContext<TargetRow> context) {
      BlockingQueue<TargetRow> queue =
          queue(queues, getRuntimeContext().getTaskInfo().getIndexOfThisSubtask());
      while (running) {
        synchronized (context.getCheckpointLock()) {
          for (TargetRow row = queue.poll(); row != null; row = queue.poll()) {
            context.collect(row);
          }
        }
        LockSupport.parkNanos(2_000_000);
      }
    }

    @Override
    public void cancel() {
      running = false;
    }
  }

  /** Never serialized, as the first operator of a sink chains to its input. */
  private static final class ChainedRows extends GenericTypeInfo<TargetRow> {
    private static final long serialVersionUID = 1;

    ChainedRows() {
      super(TargetRow.class);
    }

    @Override
    @SuppressWarnings("unchecked")
    public TypeSerializer<TargetRow> createSerializer(SerializerConfig config) {
      return (TypeSerializer<TargetRow>) (TypeSerializer<?>) VoidSerializer.INSTANCE;
    }
  }
}
