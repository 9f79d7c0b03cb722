package dev.weir.connector.odps;

import dev.weir.connector.OptionCheck;
import dev.weir.connector.odps.client.PartitionPattern;
import dev.weir.connector.odps.sink.OdpsSink;
import dev.weir.connector.odps.sink.PartitionRouter;
import dev.weir.connector.odps.type.OdpsTypes;
import dev.weir.problem.ProblemException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.sink.SinkV2Provider;
import org.apache.flink.table.connector.sink.abilities.SupportsOverwrite;
import org.apache.flink.table.connector.sink.abilities.SupportsPartitioning;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.RowKind;

/** Plans an insert into a MaxCompute table. */
final class OdpsTableSink implements DynamicTableSink, SupportsOverwrite, SupportsPartitioning {
  private final OdpsTable table;
  private final Configuration options;
  private final RowType type;
  private final boolean checkpoints;
  private final Map<String, String> fixed = new HashMap<>();
  private boolean overwrite;

  OdpsTableSink(OdpsTable table, RowType type, boolean checkpoints) {
    this.table = table;
    this.options = table.options();
    this.type = type;
    this.checkpoints = checkpoints;
    table.info().requireWritable();
    if (options.get(OdpsOptions.UPSERT)
        || !options.get(OdpsOptions.OPERATION, "insert").equalsIgnoreCase("insert")) {
      throw new ProblemException(
          "Weir only appends to MaxCompute tables, so 'enableUpsert' and 'sink.operation' cannot ask for upserts.");
    }
    options.getOptional(OdpsOptions.PARTITION).ifPresent(this::fixPartition);
  }

  private void fixPartition(String text) {
    List<String> keys = table.info().partitionKeys();
    PartitionPattern pattern = PartitionPattern.parse(OdpsOptions.PARTITION.key(), text, keys);
    if (pattern.hasWildcard()) {
      throw new ProblemException(
          "To write, option 'partition' cannot hold a *. For a value from each row, write the key alone.");
    }
    for (int i = 0; i < pattern.values().size(); i++) {
      if (!pattern.values().get(i).isEmpty()) {
        fixed.put(keys.get(i), pattern.values().get(i));
      }
    }
  }

  @Override
  public ChangelogMode getChangelogMode(ChangelogMode requested) {
    if (!requested.containsOnly(RowKind.INSERT)) {
      throw new ProblemException(
          "This query updates or deletes rows that it has given, and %s can only be appended to. Turn Live off, or aggregate in windows."
              .formatted(table.info().ref()));
    }
    return requested;
  }

  /**
   * One writer takes all of a bounded insert, so that each partition has one session and one
   * commit.
   */
  @Override
  public SinkRuntimeProvider getSinkRuntimeProvider(Context context) {
    boolean bounded = context.isBounded();
    boolean streamed = options.get(OdpsOptions.STREAM_TUNNEL);
    if (overwrite && !bounded) {
      throw new ProblemException(
          "INSERT OVERWRITE replaces a partition when its query ends, which a live query never does. Turn Live off.");
    } else if (overwrite && streamed) {
      throw new ProblemException(
          "Streaming Tunnel can only append, so INSERT OVERWRITE cannot go with 'useStreamTunnel'.");
    }
    int interval = OdpsOptions.atLeast(0, options, OdpsOptions.FLUSH_INTERVAL);
    if (!bounded && !checkpoints && interval == 0) {
      throw new ProblemException(
          "With 'flushIntervalMs' = '0' and no checkpoints, a live insert would never show its rows.");
    }
    OdpsSink sink =
        new OdpsSink(
            table.access(),
            table.info().ref(),
            table.check(type),
            new PartitionRouter(table.info().partitionKeys(), Map.copyOf(fixed), type),
            overwrite,
            streamed ? OdpsOptions.atLeast(0, options, OdpsOptions.SLOTS) : null,
            new OdpsSink.Flushing(
                OdpsOptions.atLeast(1, options, OdpsOptions.BATCH_SIZE),
                Duration.ofMillis(bounded ? 0 : interval),
                !checkpoints,
                OptionCheck.within(options, OdpsOptions.FLUSH_THREADS, 1, 64),
                OdpsOptions.atLeast(1, options, OdpsOptions.PARTITION_LIMIT)));
    return SinkV2Provider.of(sink, bounded ? 1 : null);
  }

  @Override
  public void applyOverwrite(boolean replace) {
    overwrite = replace;
  }

  @Override
  public void applyStaticPartition(Map<String, String> partition) {
    partition.forEach(
        (key, value) -> {
          String other = fixed.put(OdpsTypes.lowerCase(key), value);
          if (other != null && !other.equals(value)) {
            throw new ProblemException(
                "PARTITION says `%s` = '%s', but option 'partition' says '%s'. Leave one of them out."
                    .formatted(key, value, other));
          }
        });
  }

  @Override
  public DynamicTableSink copy() {
    OdpsTableSink copy = new OdpsTableSink(table, type, checkpoints);
    copy.overwrite = overwrite;
    copy.fixed.putAll(fixed);
    return copy;
  }

  @Override
  public String asSummaryString() {
    return "MaxCompute " + table.info().ref();
  }
}
