package dev.weir.pipeline.transform;

import dev.weir.pipeline.table.SourceTable;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The keys of a rule's output: those that it names, or else the source's under their new names. */
record OutputKeys(TransformRule rule, SourceTable table, List<Value> output) {
  List<String> primaryKey() {
    if (!rule.primaryKeys().names().isEmpty()) {
      return rule.primaryKeys().names();
    }
    return table.schema().primaryKey().stream()
        .map(column -> follow(column).orElseThrow(() -> dropped(column)))
        .toList();
  }

  List<String> partitionKeys() {
    if (!rule.partitionKeys().names().isEmpty()) {
      return rule.partitionKeys().names();
    }
    return table.schema().partitionKeys().stream().flatMap(key -> follow(key).stream()).toList();
  }

  /** The source columns that every delete must carry, since the output's key is made of them. */
  Set<String> identifying() {
    List<String> key = primaryKey();
    Set<String> columns = new HashSet<>();
    output.stream().filter(v -> key.contains(v.name())).forEach(v -> columns.addAll(v.sources()));
    return columns;
  }

  /** Whether several of the source's rows may share one key of the output. */
  boolean isRekeyed() {
    return !identifying().containsAll(table.schema().primaryKey());
  }

  /** A copy under the same name, else any copy, else what is computed from it under its name. */
  private Optional<String> follow(String column) {
    List<String> copies =
        output.stream().filter(value -> column.equals(value.copyOf())).map(Value::name).toList();
    if (!copies.isEmpty()) {
      return Optional.of(copies.contains(column) ? column : copies.get(0));
    }
    return output.stream()
        .filter(value -> value.name().equals(column) && value.sources().contains(column))
        .map(Value::name)
        .findFirst();
  }

  private RuntimeException dropped(String column) {
    Origin origin =
        rule.namedColumns().stream()
            .map(item -> item.value().origin())
            .findFirst()
            .orElse(Origin.NOWHERE);
    return origin.refuse(
        ("The projection leaves out `%s`, which is in the primary key of `%s`. Keep it, or name"
                + " another key in 'primary-keys'.")
            .formatted(column, table.id()));
  }
}
