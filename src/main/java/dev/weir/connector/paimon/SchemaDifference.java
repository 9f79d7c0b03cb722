package dev.weir.connector.paimon;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.apache.paimon.flink.LogicalTypeConversion;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.types.DataField;

/** Lists what a schema changed. */
final class SchemaDifference {
  private SchemaDifference() {}

  static List<String> between(TableSchema before, TableSchema after) {
    List<String> changes = new ArrayList<>();
    Map<Integer, DataField> old = new LinkedHashMap<>(before.idToFieldMap());
    for (DataField field : after.fields()) {
      DataField was = old.remove(field.id());
      if (was == null) {
        changes.add("added " + column(field));
        continue;
      }
      if (!was.name().equals(field.name())) {
        changes.add("renamed " + was.name() + " to " + field.name());
      }
      if (!was.type().equals(field.type())) {
        changes.add("%s: %s → %s".formatted(field.name(), type(was), type(field)));
      }
    }
    old.values().forEach(gone -> changes.add("dropped " + gone.name()));
    // Only the names of options, whose values may be secret.
    Set<String> options = new TreeSet<>(before.options().keySet());
    options.addAll(after.options().keySet());
    options.removeIf(key -> Objects.equals(before.options().get(key), after.options().get(key)));
    options.forEach(
        key -> changes.add((after.options().containsKey(key) ? "set " : "reset ") + key));
    return changes.isEmpty() ? List.of("comments, defaults or column order") : changes;
  }

  private static String column(DataField field) {
    return field.name() + " " + type(field);
  }

  private static String type(DataField field) {
    return LogicalTypeConversion.toLogicalType(field.type()).asSummaryString();
  }
}
