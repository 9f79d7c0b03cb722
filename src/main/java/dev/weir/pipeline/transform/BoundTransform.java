package dev.weir.pipeline.transform;

import dev.weir.pipeline.table.DirtyException;
import dev.weir.pipeline.table.TableSchema;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Filters a row, and only then computes the columns that the filter did not need. */
final class BoundTransform implements Transform {
  private final TableSchema schema;
  private final List<Value> columns;
  private final Value.Reader[] readers;
  private final boolean sameColumns;
  private final Set<String> computedOn;
  private final RowFilter filter;
  private final RowMemory memory;

  BoundTransform(
      TableSchema schema,
      List<Value> columns,
      List<Value> sourceColumns,
      Set<String> computedOn,
      RowFilter filter,
      RowMemory memory) {
    this.schema = schema;
    this.columns = columns;
    this.readers = columns.stream().map(Value::reader).toArray(Value.Reader[]::new);
    this.sameColumns = columns.equals(sourceColumns);
    this.computedOn = computedOn;
    this.filter = filter;
    this.memory = memory;
  }

  @Override
  public TableSchema output() {
    return schema;
  }

  @Override
  public Optional<String> copiedFrom(int outputColumn) {
    return Optional.ofNullable(columns.get(outputColumn).copyOf())
        .filter(source -> !computedOn.contains(source));
  }

  @Override
  public @Nullable RowData apply(RowData row, RowData metadata) {
    memory.nextRow();
    RowKind kind = filter.outcome(row, metadata);
    if (kind == null) {
      return null;
    } else if (sameColumns && kind == row.getRowKind()) {
      return row;
    }
    boolean removal = kind == RowKind.DELETE || kind == RowKind.UPDATE_BEFORE;
    var result = new GenericRowData(kind, readers.length);
    for (int i = 0; i < readers.length; i++) {
      result.setField(
          i, removal ? readForRemoval(i, row, metadata) : readers[i].read(row, metadata));
    }
    return result;
  }

  /** A row that is removed needs only its keys. The rest may be missing, or fail the filter. */
  private @Nullable Object readForRemoval(int column, RowData row, RowData metadata) {
    try {
      return readers[column].read(row, metadata);
    } catch (DirtyException e) {
      String name = columns.get(column).name();
      if (schema.primaryKey().contains(name) || schema.partitionKeys().contains(name)) {
        throw e;
      }
      return null;
    }
  }
}
