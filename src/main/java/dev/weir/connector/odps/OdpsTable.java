package dev.weir.connector.odps;

import com.aliyun.odps.Column;
import dev.weir.connector.OptionCheck;
import dev.weir.connector.odps.client.Downloads;
import dev.weir.connector.odps.client.Extent;
import dev.weir.connector.odps.client.Namespace;
import dev.weir.connector.odps.client.OdpsAccess;
import dev.weir.connector.odps.client.OdpsService;
import dev.weir.connector.odps.client.PartitionId;
import dev.weir.connector.odps.client.TableInfo;
import dev.weir.connector.odps.client.Warehouse;
import dev.weir.connector.odps.source.PartitionChoice;
import dev.weir.connector.odps.source.ReadPlan;
import dev.weir.connector.odps.type.OdpsTypes;
import dev.weir.connector.odps.type.UncutTypes;
import dev.weir.problem.ProblemException;
import dev.weir.problem.Suggestions;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** A MaxCompute table as one statement, or one look at it, finds it. */
public final class OdpsTable {
  private final Configuration options;
  private final OdpsAccess access;
  private final OdpsService service;
  private final Warehouse warehouse;
  private final TableInfo info;
  private @Nullable List<PartitionId> partitions;

  /** Takes the options of the connector, with secrets filled in. */
  public OdpsTable(Map<String, String> tableOptions) {
    options = OptionCheck.check(tableOptions, OdpsOptions.OF_TABLE, List.of());
    access = OdpsOptions.access(options);
    service = new OdpsService(access);
    warehouse = new Warehouse(service);
    String schema =
        options.contains(OdpsOptions.SCHEMA) ? OdpsOptions.name(options, OdpsOptions.SCHEMA) : null;
    info =
        warehouse.inspect(
            new Namespace(OdpsOptions.name(options, OdpsOptions.PROJECT), schema)
                .table(OdpsOptions.name(options, OdpsOptions.TABLE)));
  }

  TableInfo info() {
    return info;
  }

  /** In order, markers included. A table without partitions has {@link PartitionId#NONE}. */
  synchronized List<PartitionId> partitions() {
    if (partitions == null) {
      partitions =
          info.partitionColumns().isEmpty()
              ? List.of(PartitionId.NONE)
              : warehouse.partitions(info.ref());
    }
    return partitions;
  }

  /** One request for each. */
  List<Extent> extents(List<PartitionId> wanted) {
    return warehouse.extents(info.ref(), wanted);
  }

  /** See {@link UncutTypes}. */
  public LogicalType uncutType(String column, LogicalType declared, LogicalType given) {
    return UncutTypes.of(column(column), declared, given);
  }

  Downloads downloads() {
    return new Downloads(service, info.ref());
  }

  Configuration options() {
    return options;
  }

  OdpsAccess access() {
    return access;
  }

  ReadPlan plan(RowType type, PartitionChoice choice) {
    return new ReadPlan(
        access, info.ref(), type, check(type), !info.partitionColumns().isEmpty(), choice);
  }

  /**
   * Refuses columns that the table lacks or has with other types. Returns the zone of their times.
   */
  ZoneId check(RowType type) {
    OdpsTypes.requireDistinct(type.getFieldNames());
    boolean instants = false;
    for (RowType.RowField field : type.getFields()) {
      Column column = column(field.getName());
      OdpsTypes.requireMatch(column, field.getType());
      instants |= OdpsTypes.holdsInstants(column.getTypeInfo());
    }
    return instants ? zone() : ZoneOffset.UTC;
  }

  ZoneId zone() {
    return OptionCheck.zone(options, OdpsOptions.TIME_ZONE)
        .orElseGet(() -> warehouse.zone(info.ref().project()));
  }

  private Column column(String name) {
    List<Column> columns = info.allColumns();
    return columns.stream()
        .filter(column -> column.getName().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                new ProblemException(
                    "Table %s has no column `%s`.%s"
                        .formatted(
                            info.ref(),
                            name,
                            Suggestions.didYouMean(
                                name, columns.stream().map(Column::getName).toList()))));
  }
}
