package dev.weir.pipeline.table;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.types.logical.RowType;

/**
 * A table's columns and keys.
 *
 * @param options a target's own table options; {@link #COMMENT} holds its comment
 */
public record TableSchema(
    List<Field> fields,
    List<String> primaryKey,
    List<String> partitionKeys,
    Map<String, String> options)
    implements Serializable {
  public static final String COMMENT = "comment";

  public TableSchema {
    fields = List.copyOf(fields);
    primaryKey = List.copyOf(primaryKey);
    partitionKeys = List.copyOf(partitionKeys);
    options = Map.copyOf(options);
  }

  public static TableSchema of(List<Field> fields, List<String> primaryKey) {
    return new TableSchema(fields, primaryKey, List.of(), Map.of());
  }

  public TableSchema withFields(List<Field> changed) {
    return new TableSchema(changed, primaryKey, partitionKeys, options);
  }

  public List<String> names() {
    return fields.stream().map(Field::name).toList();
  }

  public RowType rowType() {
    return new RowType(
        false, fields.stream().map(f -> new RowType.RowField(f.name(), f.type())).toList());
  }
}
