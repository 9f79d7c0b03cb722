package dev.weir.pipeline.transform;

import dev.weir.pipeline.table.TableId;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the rows of some tables are reshaped.
 *
 * @param primaryKeys if none, the source's key is kept
 * @param tableOptions given to a target when it is created
 * @param softDelete whether a delete is written as an insert
 */
public record TransformRule(
    TablePattern tables,
    List<Selected> projection,
    @Nullable Expression filter,
    ColumnNames primaryKeys,
    ColumnNames partitionKeys,
    Map<String, String> tableOptions,
    boolean softDelete)
    implements Serializable {
  public TransformRule {
    projection = List.copyOf(projection);
    tableOptions = Map.copyOf(tableOptions);
  }

  /** This rule as it applies to one table, with what the sink adds. */
  TransformRule forTable(TableId table, TargetSettings sink) {
    Map<String, String> options = new HashMap<>(sink.tableOptions());
    options.putAll(tableOptions);
    ColumnNames partitions = sink.partitionKeys(table);
    return new TransformRule(
        tables,
        projection,
        filter,
        primaryKeys,
        partitions.names().isEmpty() ? partitionKeys : partitions,
        options,
        softDelete);
  }

  List<Selected.Named> namedColumns() {
    return projection.stream()
        .filter(Selected.Named.class::isInstance)
        .map(Selected.Named.class::cast)
        .toList();
  }
}
