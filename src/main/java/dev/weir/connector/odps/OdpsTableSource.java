package dev.weir.connector.odps;

import dev.weir.connector.odps.client.PartitionId;
import dev.weir.connector.odps.source.LookupCache;
import dev.weir.connector.odps.source.OdpsLookup;
import dev.weir.connector.odps.source.OdpsSource;
import dev.weir.connector.odps.source.PartitionChoice;
import dev.weir.connector.odps.source.QuietHours;
import dev.weir.connector.odps.source.ReadPlan;
import dev.weir.problem.ProblemException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamSource;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.ProviderContext;
import org.apache.flink.table.connector.source.DataStreamScanProvider;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.LookupTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.abilities.SupportsLimitPushDown;
import org.apache.flink.table.connector.source.abilities.SupportsPartitionPushDown;
import org.apache.flink.table.connector.source.abilities.SupportsProjectionPushDown;
import org.apache.flink.table.connector.source.lookup.LookupFunctionProvider;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;

/** Plans a scan or a lookup of a MaxCompute table. */
public class OdpsTableSource
    implements ScanTableSource,
        LookupTableSource,
        SupportsProjectionPushDown,
        SupportsLimitPushDown {
  /** A read that stops after so few rows is cheap, however large the table is. */
  private static final long SMALL_LIMIT = 100_000;

  final OdpsTable table;
  private final Configuration options;
  private final ZoneId sessionZone;
  PartitionChoice choice;
  private List<String> declared;
  private RowType type;
  private long limit = Long.MAX_VALUE;

  private OdpsTableSource(
      OdpsTable table, RowType type, PartitionChoice choice, ZoneId sessionZone) {
    this.table = table;
    this.options = table.options();
    this.type = type;
    this.declared = type.getFieldNames();
    this.choice = choice;
    this.sessionZone = sessionZone;
  }

  static OdpsTableSource of(OdpsTable table, RowType type, ZoneId sessionZone) {
    table.info().requireReadable();
    Configuration options = table.options();
    List<String> keys = table.info().partitionKeys();
    PartitionChoice choice =
        options
            .getOptional(OdpsOptions.START_PARTITION)
            .map(text -> PartitionChoice.from(text, keys))
            .or(
                () ->
                    options
                        .getOptional(OdpsOptions.PARTITION)
                        .map(text -> PartitionChoice.parse(text, keys)))
            .orElse(PartitionChoice.all());
    // Flink drops a condition once it has pruned with it, which is wrong where partitions come
    // later.
    return options.contains(OdpsOptions.START_PARTITION) || options.contains(OdpsOptions.CACHE_TTL)
        ? new OdpsTableSource(table, type, choice, sessionZone)
        : new Prunable(table, type, choice, sessionZone);
  }

  /** A read whose partitions are all known when it is planned. */
  private static final class Prunable extends OdpsTableSource implements SupportsPartitionPushDown {
    Prunable(OdpsTable table, RowType type, PartitionChoice choice, ZoneId sessionZone) {
      super(table, type, choice, sessionZone);
    }

    @Override
    public Optional<List<Map<String, String>>> listPartitions() {
      return Optional.of(choice.choose(table.partitions()).stream().map(this::asDeclared).toList());
    }

    @Override
    public void applyPartitions(List<Map<String, String>> remaining) {
      Set<Map<String, String>> kept = new HashSet<>(remaining);
      choice =
          PartitionChoice.among(
              choice.choose(table.partitions()).stream()
                  .filter(partition -> kept.contains(asDeclared(partition)))
                  .toList());
    }

    /** A table of the user's own may spell the keys in another case. */
    private Map<String, String> asDeclared(PartitionId partition) {
      Map<String, String> levels = new LinkedHashMap<>();
      partition
          .asMap()
          .forEach(
              (key, value) ->
                  levels.put(
                      super.declared.stream().filter(key::equalsIgnoreCase).findFirst().orElse(key),
                      value));
      return levels;
    }
  }

  /**
   * Flink asks for this several times, also before it has pushed anything down, so the work waits.
   */
  @Override
  public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
    return new DataStreamScanProvider() {
      @Override
      public DataStream<RowData> produceDataStream(
          ProviderContext provider, StreamExecutionEnvironment streams) {
        DataStreamSource<RowData> rows =
            streams.fromSource(
                source(),
                WatermarkStrategy.noWatermarks(),
                asSummaryString(),
                context.createTypeInformation(type));
        provider.generateUid("odps").ifPresent(rows::uid);
        return rows;
      }

      @Override
      public boolean isBounded() {
        return !options.contains(OdpsOptions.START_PARTITION);
      }
    };
  }

  private OdpsSource source() {
    ReadPlan plan = table.plan(type, choice);
    boolean incremental = options.contains(OdpsOptions.START_PARTITION);
    List<PartitionId> partitions = choice.choose(table.partitions());
    if (limit > SMALL_LIMIT) {
      ScanCost cost = new ScanCost(table);
      if (!incremental) {
        cost.requireFew(partitions);
      }
      cost.announce(partitions, type);
    }
    if (!incremental) {
      return new OdpsSource(plan, partitions, null, limit, false);
    }
    Duration interval = Duration.ofSeconds(OdpsOptions.atLeast(1, options, OdpsOptions.DISCOVERY));
    return new OdpsSource(
        plan,
        List.of(),
        interval,
        limit,
        options.get(OdpsOptions.ON_CHANGE) == OdpsOptions.OnChange.SKIP);
  }

  @Override
  public LookupRuntimeProvider getLookupRuntimeProvider(LookupContext context) {
    if (options.contains(OdpsOptions.START_PARTITION)) {
      throw new ProblemException(
          "A lookup table is read whole, so it takes 'partition' and not 'startPartition'.");
    }
    List<Integer> keys = Stream.of(context.getKeys()).map(path -> path[0]).toList();
    if (keys.stream().anyMatch(key -> !type.getTypeAt(key).getChildren().isEmpty())) {
      throw new ProblemException(
          "The key of a lookup cannot be an ARRAY, a MAP or a ROW. Use a plain join.");
    }
    Long lifetime = options.get(OdpsOptions.CACHE_TTL);
    if (lifetime != null && lifetime < 1) {
      throw new ProblemException("Option 'cacheTTLMs' must be at least 1, not " + lifetime + ".");
    }
    return LookupFunctionProvider.of(
        new OdpsLookup(
            new LookupCache.Settings(
                table.plan(type, choice),
                keys,
                OdpsOptions.atLeast(1, options, OdpsOptions.CACHE_SIZE),
                lifetime == null ? null : Duration.ofMillis(lifetime),
                QuietHours.parse(options.get(OdpsOptions.QUIET_HOURS, ""), sessionZone),
                OdpsOptions.atLeast(0, options, OdpsOptions.LOAD_RETRIES))));
  }

  @Override
  public boolean supportsNestedProjection() {
    return false;
  }

  @Override
  public void applyProjection(int[][] fields, DataType produced) {
    type = (RowType) produced.getLogicalType();
  }

  @Override
  public void applyLimit(long rows) {
    limit = rows;
  }

  @Override
  public ChangelogMode getChangelogMode() {
    return ChangelogMode.insertOnly();
  }

  @Override
  public DynamicTableSource copy() {
    OdpsTableSource copy = of(table, type, sessionZone);
    copy.choice = choice;
    copy.limit = limit;
    copy.declared = declared;
    return copy;
  }

  @Override
  public String asSummaryString() {
    return "MaxCompute " + table.info().ref();
  }
}
