package dev.weir.pipeline.transform;

import dev.weir.pipeline.table.Field;
import dev.weir.pipeline.table.SourceTable;
import dev.weir.pipeline.table.TableSchema;
import dev.weir.planner.Expressions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Applies one rule to one version of a table. */
final class Binder {
  private final TransformRule rule;
  private final SourceTable table;
  private final Scope scope;
  private final Expressions compiler;
  private final List<Value> output = new ArrayList<>();

  /** The source columns whose type an expression depends on. */
  private final Set<String> computedOn = new HashSet<>();

  private final RowMemory memory = new RowMemory();

  Binder(TransformRule rule, SourceTable table, List<Field> metadata, Expressions compiler) {
    this.rule = rule;
    this.table = table;
    this.scope = Scope.of(table, metadata);
    this.compiler = compiler;
  }

  Transform bind() {
    project();
    List<Value> conditions = conditions();
    var keys = new OutputKeys(rule, table, output);
    List<String> primaryKey = keys.primaryKey();
    List<String> partitionKeys = keys.partitionKeys();
    // The table may gain a key column that it lacks so far, and must not be made without it.
    for (List<String> names : List.of(primaryKey, partitionKeys)) {
      names.stream().filter(name -> indexOf(name) < 0).forEach(name -> output.add(scope.get(name)));
    }
    Map<String, String> options = new HashMap<>(table.schema().options());
    options.putAll(rule.tableOptions());
    var schema =
        new TableSchema(
            output.stream().map(Value::field).toList(), primaryKey, partitionKeys, options);
    var filter =
        new RowFilter(conditions, keys.identifying(), keys.isRekeyed(), rule.softDelete(), scope);
    return new BoundTransform(schema, output, scope.columns(), computedOn, filter, memory);
  }

  private void project() {
    boolean all = rule.projection().contains(new Selected.All());
    List<String> own = table.schema().names();
    for (Selected item : rule.projection()) {
      if (item instanceof Selected.All) {
        output.addAll(scope.columns());
      } else if (item instanceof Selected.Column column && !(all && own.contains(column.name()))) {
        output.add(valueOf(column));
      } else if (item instanceof Selected.Added added) {
        insert(added);
      }
    }
    for (Selected item : rule.projection()) {
      if (item instanceof Selected.Column column && all && own.contains(column.name())) {
        replace(column);
      }
    }
  }

  private void replace(Selected.Column column) {
    Value value = valueOf(column);
    if (column.value().columnName().equals(Optional.of(column.name())) && value.copyOf() == null) {
      throw column
          .value()
          .origin()
          .refuse(
              "`%s` is both metadata and a field of `%s`. Give the metadata another name with AS."
                  .formatted(column.name(), table.id()));
    }
    output.set(indexOf(column.name()), value);
  }

  private void insert(Selected.Added added) {
    Origin origin = added.value().origin();
    if (indexOf(added.name()) >= 0) {
      throw origin.refuse("`%s` already has a column `%s`.".formatted(table.id(), added.name()));
    }
    int after = added.after() == null ? -1 : indexOf(added.after());
    output.add(added.first() ? 0 : after < 0 ? output.size() : after + 1, valueOf(added));
  }

  private Value valueOf(Selected.Named item) {
    List<Value> read = inputsOf(item.value(), scope);
    Optional<String> copied = item.value().columnName().filter(n -> n.equals(read.get(0).name()));
    return (copied.isPresent() ? read.get(0) : compute(item.value(), read, false))
        .named(item.name());
  }

  /** A filter sees the output's columns before the source's, and each is computed once. */
  private List<Value> conditions() {
    Expression filter = rule.filter();
    if (filter == null) {
      return List.of();
    }
    List<Value> visible = new ArrayList<>();
    Set<String> read = new HashSet<>();
    filter
        .references()
        .forEach(parts -> read.addAll(List.of(parts.get(0), String.join(".", parts))));
    for (Selected.Named item : rule.namedColumns()) {
      if (read.contains(item.name())) {
        int index = indexOf(item.name());
        output.set(index, memory.remembering(output.get(index)));
        visible.add(output.get(index));
      }
    }
    Scope seen = scope.with(visible);
    return filter.conjuncts().stream()
        .map(part -> compute(part, inputsOf(part, seen), true))
        .toList();
  }

  private static List<Value> inputsOf(Expression expression, Scope seen) {
    return expression.references().stream().map(seen::columnOf).distinct().map(seen::get).toList();
  }

  private Value compute(Expression expression, List<Value> read, boolean condition) {
    Value value = Computation.of(expression, read, condition, scope, compiler);
    computedOn.addAll(value.sources());
    return value;
  }

  private int indexOf(String name) {
    return IntStream.range(0, output.size())
        .filter(i -> output.get(i).name().equals(name))
        .findFirst()
        .orElse(-1);
  }
}
