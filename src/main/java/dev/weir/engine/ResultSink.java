package dev.weir.engine;

import dev.weir.result.ResultRow;
import dev.weir.result.RowValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.catalog.ContextResolvedTable;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.sink.SinkV2Provider;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.operations.ModifyOperation;
import org.apache.flink.table.operations.QueryOperation;
import org.apache.flink.table.operations.SinkModifyOperation;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.planner.operations.PlannerQueryOperation;
import org.apache.flink.table.planner.plan.schema.TimeIndicatorRelDataType;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.utils.DataTypeUtils;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * Sends a query's rows to a {@link ResultChannel}. Flink's own collect sink opens a port, polls
 * every 100 ms and refuses large rows.
 */
record ResultSink(String channel, List<LogicalType> types)
    implements DynamicTableSink, Sink<RowData> {

  /** The table option that names the channel. */
  static final String CHANNEL = "weir.result-channel";

  private static final long NESTED_VALUE_BYTES = 1024;

  static ModifyOperation insertInto(ResultChannel channel, QueryOperation query) {
    return insertInto(Map.of("connector", "result", CHANNEL, channel.id()), query);
  }

  /** Runs the query only for what its reads learn. */
  static ModifyOperation discard(QueryOperation query) {
    return insertInto(Map.of("connector", "blackhole"), query);
  }

  private static ModifyOperation insertInto(Map<String, String> options, QueryOperation query) {
    List<DataType> types =
        query.getResolvedSchema().getColumnDataTypes().stream()
            .map(DataTypeUtils::removeTimeAttribute)
            .toList();
    ResolvedSchema schema =
        ResolvedSchema.physical(query.getResolvedSchema().getColumnNames(), types);
    CatalogTable table =
        CatalogTable.newBuilder()
            .schema(Schema.newBuilder().fromResolvedSchema(schema).build())
            .options(options)
            .build();
    return new SinkModifyOperation(
        ContextResolvedTable.anonymous("result", new ResolvedCatalogTable(table, schema)),
        withoutEventTimes(query));
  }

  /** A sink takes one event time at most, and this one needs none. */
  static QueryOperation withoutEventTimes(QueryOperation query) {
    RelNode plan = ((PlannerQueryOperation) query).getCalciteTree();
    RexBuilder rex = plan.getCluster().getRexBuilder();
    List<RexNode> columns = new ArrayList<>(rex.identityProjects(plan.getRowType()));
    if (columns.stream()
        .noneMatch(column -> FlinkTypeFactory.isRowtimeIndicatorType(column.getType()))) {
      return query;
    }
    columns.replaceAll(
        column ->
            column.getType() instanceof TimeIndicatorRelDataType time && time.isEventTime()
                ? rex.makeAbstractCast(time.originalType(), column)
                : column);
    return new PlannerQueryOperation(
        LogicalProject.create(
            plan, List.of(), columns, plan.getRowType().getFieldNames(), Set.of()),
        query::asSummaryString);
  }

  @Override
  public ChangelogMode getChangelogMode(ChangelogMode produced) {
    // The planner also asks about changes that the query does not produce.
    if (!produced.containsOnly(RowKind.INSERT)) {
      return ChangelogMode.all();
    }
    ResultChannel.find(channel).markInsertOnly();
    return produced;
  }

  @Override
  public SinkRuntimeProvider getSinkRuntimeProvider(Context context) {
    return SinkV2Provider.of(this);
  }

  @Override
  public SinkWriter<RowData> createWriter(WriterInitContext context) {
    ResultChannel target = ResultChannel.find(channel);
    RowValues converter = new RowValues(types, context.getUserCodeClassLoader().asClassLoader());
    return new SinkWriter<>() {
      @Override
      public void write(RowData row, SinkWriter.Context unused) throws InterruptedException {
        List<@Nullable Object> values = converter.of(row);
        long size = 0;
        for (Object value : values) {
          size += sizeOf(value);
        }
        target.put(new ResultRow(row.getRowKind(), values), size);
      }

      @Override
      public void flush(boolean endOfInput) {}

      @Override
      public void close() {}
    };
  }

  /** Near enough to keep a few huge rows from filling the heap. */
  private static long sizeOf(@Nullable Object value) {
    if (value instanceof String text) {
      return text.length();
    } else if (value instanceof byte[] bytes) {
      return bytes.length;
    } else if (value instanceof Object[] items) {
      return Arrays.stream(items).mapToLong(ResultSink::sizeOf).sum();
    } else if (value instanceof Row row) {
      return IntStream.range(0, row.getArity()).mapToLong(i -> sizeOf(row.getField(i))).sum();
    }
    return value instanceof Map ? NESTED_VALUE_BYTES : Long.BYTES;
  }

  @Override
  public DynamicTableSink copy() {
    return this;
  }

  @Override
  public String asSummaryString() {
    return "Result";
  }
}
