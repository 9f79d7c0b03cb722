package dev.weir.pipeline.job;

import dev.weir.pipeline.feed.Chunk;
import dev.weir.pipeline.fit.Tables;
import dev.weir.pipeline.plan.Pipeline;
import dev.weir.pipeline.target.TargetRow;
import dev.weir.pipeline.target.TargetTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.operators.coordination.CoordinationRequest;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.util.OutputTag;
import org.apache.flink.util.SerializedValue;
import org.jspecify.annotations.Nullable;

/** Builds a pipeline's job. Its uids and its maximum parallelism are part of the saved state. */
public final class PipelineJob {
  public static final String COORDINATOR_UID = "landing";

  /** The accumulator that holds each task's last {@link TaskReport}. */
  public static final String REPORTS = "reports";

  private static final int BACKLOG_STRETCH = 6;

  /**
   * Where a job's state comes from and goes.
   *
   * @param sinks for each destination, a number that stays the same from run to run
   */
  public record State(
      String writerId, List<Integer> sinks, Path checkpoints, @Nullable Path restore) {}

  private PipelineJob() {}

  public static StreamGraph build(
      JobPlan plan, State state, Map<Tables.Place, TargetTable> targets) {
    Pipeline pipeline = plan.pipeline();
    var env = new StreamExecutionEnvironment(Configuration.fromMap(settings(pipeline, state)));
    var landed =
        env.fromSource(
                new FeedSource(plan),
                WatermarkStrategy.noWatermarks(),
                "Read",
                Types.GENERIC(Chunk.class))
            .uid("feed")
            .transform("Land", Types.VOID, new LandingOperatorFactory(plan))
            .uid(COORDINATOR_UID);
    for (int i = 0; i < pipeline.destinations().size(); i++) {
      int destination = i;
      String uid = String.valueOf(state.sinks().get(i));
      pipeline
          .destinations()
          .get(i)
          .write(
              landed.getSideOutput(output(i)),
              "write-" + uid,
              state.writerId() + "-" + uid,
              targets.entrySet().stream()
                  .filter(target -> target.getKey().destination() == destination)
                  .map(Map.Entry::getValue)
                  .toList());
    }
    return env.getStreamGraph();
  }

  private static Map<String, String> settings(Pipeline pipeline, State state) {
    Map<String, String> settings = new HashMap<>();
    settings.put("pipeline.name", pipeline.name());
    settings.put("parallelism.default", String.valueOf(pipeline.parallelism()));
    settings.put("pipeline.max-parallelism", "128");
    settings.put("pipeline.object-reuse", "true");
    settings.put("table.local-time-zone", pipeline.zone().getId());
    long interval = pipeline.checkpointInterval().toMillis();
    settings.put("execution.checkpointing.interval", interval + " ms");
    // With hundreds of tables a checkpoint takes seconds, which must leave time for reading.
    settings.put("execution.checkpointing.min-pause", interval + " ms");
    settings.put(
        "execution.checkpointing.interval-during-backlog", BACKLOG_STRETCH * interval + " ms");
    settings.put("execution.checkpointing.dir", location(state.checkpoints()));
    settings.put(
        "execution.checkpointing.externalized-checkpoint-retention", "RETAIN_ON_CANCELLATION");
    settings.put("restart-strategy.type", "failure-rate");
    settings.put("restart-strategy.failure-rate.max-failures-per-interval", "4");
    settings.put("restart-strategy.failure-rate.failure-rate-interval", "10 min");
    settings.put("restart-strategy.failure-rate.delay", "1 s");
    if (state.restore() != null) {
      settings.put("execution.state-recovery.path", location(state.restore()));
    }
    return settings;
  }

  /** Flink takes a path's characters as they are, so a URI's escapes would name another folder. */
  public static String location(Path folder) {
    return org.apache.flink.core.fs.Path.fromLocalFile(folder.toFile()).toString();
  }

  /** The request that the coordinator answers with {@link Calls.Progress}. */
  public static SerializedValue<CoordinationRequest> progressRequest() {
    try {
      return new SerializedValue<>(new Calls.AskProgress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static OutputTag<TargetRow> output(int destination) {
    return new OutputTag<>("destination-" + destination, Types.GENERIC(TargetRow.class));
  }
}
