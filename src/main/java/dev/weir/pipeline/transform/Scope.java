package dev.weir.pipeline.transform;

import dev.weir.pipeline.table.Field;
import dev.weir.pipeline.table.Field.Basis;
import dev.weir.pipeline.table.SourceTable;
import dev.weir.pipeline.table.TableId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.VarCharType;
import org.apache.flink.types.RowKind;

/**
 * The names that a rule can read in one version of a table. Metadata hides a field of the same
 * name, so that no message can change what a rule means.
 *
 * @param columns the table's own, in order
 */
record Scope(TableId table, List<Value> columns, Map<String, Value> byName) {
  static Scope of(SourceTable table, List<Field> metadata) {
    List<Value> columns = new ArrayList<>();
    for (Field field : table.schema().fields()) {
      var getter = RowData.createFieldGetter(field.type().copy(true), columns.size());
      columns.add(
          new Value(
              field,
              (row, meta) -> getter.getFieldOrNull(row),
              field.name(),
              Set.of(field.name()),
              field.basis() == Basis.UNKNOWN));
    }
    List<Value> others = new ArrayList<>();
    for (Field field : metadata) {
      var getter = RowData.createFieldGetter(field.type().copy(true), others.size());
      others.add(
          new Value(field, (row, meta) -> getter.getFieldOrNull(meta), null, Set.of(), false));
    }
    others.add(idPart("__namespace_name__", table.id(), 3));
    others.add(idPart("__schema_name__", table.id(), 2));
    others.add(idPart("__table_name__", table.id(), 1));
    others.add(eventType());
    return new Scope(table.id(), columns, Map.of()).with(columns).with(others);
  }

  private static Value idPart(String name, TableId id, int fromEnd) {
    int index = id.parts().size() - fromEnd;
    StringData text = StringData.fromString(index < 0 ? "" : id.parts().get(index));
    return hidden(name, (row, meta) -> text);
  }

  private static Value eventType() {
    var kinds = new StringData[RowKind.values().length];
    for (RowKind kind : RowKind.values()) {
      kinds[kind.toByteValue()] = StringData.fromString(kind.shortString());
    }
    return hidden("__data_event_type__", (row, meta) -> kinds[row.getRowKind().toByteValue()]);
  }

  private static Value hidden(String name, Value.Reader reader) {
    return new Value(
        new Field(name, VarCharType.STRING_TYPE, Basis.DECLARED), reader, null, Set.of(), false);
  }

  /** These hide whatever had their names. */
  Scope with(Collection<Value> values) {
    Map<String, Value> all = new HashMap<>(byName);
    values.forEach(value -> all.put(value.name(), value));
    return new Scope(table, columns, all);
  }

  /** The column that a dotted name reads: a flattened one, or else a ROW that holds the rest. */
  String columnOf(List<String> reference) {
    String flattened = String.join(".", reference);
    Value first = byName.get(reference.get(0));
    boolean nested = first != null && first.field().type().is(LogicalTypeRoot.ROW);
    return nested && !byName.containsKey(flattened) ? reference.get(0) : flattened;
  }

  /** A column that the table lacks so far is NULL, of no type yet. */
  Value get(String name) {
    Value value = byName.get(name);
    return value != null
        ? value
        : new Value(
            new Field(name, VarCharType.STRING_TYPE, Basis.UNKNOWN),
            (row, meta) -> null,
            null,
            Set.of(name),
            true);
  }
}
