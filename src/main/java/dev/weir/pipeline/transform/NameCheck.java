package dev.weir.pipeline.transform;

import dev.weir.problem.Suggestions;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Refuses the names in a rule that none of its tables has, since they are most likely typos. */
record NameCheck(TransformRule rule, List<Scope> tables) {
  /** Without a star, the keys can be checked before any table is known. */
  static void checkKeys(TransformRule rule) {
    if (!rule.projection().contains(new Selected.All())) {
      List<String> given = rule.namedColumns().stream().map(Selected.Named::name).toList();
      checkKeys(rule.primaryKeys(), given);
      checkKeys(rule.partitionKeys(), given);
    }
  }

  void run() {
    Set<String> readable = new HashSet<>();
    tables.forEach(table -> readable.addAll(table.byName().keySet()));
    rule.namedColumns().forEach(item -> check(item.value(), readable));
    readable.addAll(output());
    if (rule.filter() != null) {
      check(rule.filter(), readable);
    }
    for (Selected item : rule.projection()) {
      if (item instanceof Selected.Added added && added.after() != null) {
        check(Expression.column(added.after(), added.value().origin()), output());
      }
    }
    checkOutput(rule.primaryKeys());
    checkOutput(rule.partitionKeys());
  }

  void checkOutput(ColumnNames keys) {
    if (!keys.names().isEmpty()) {
      checkKeys(keys, output());
    }
  }

  private Set<String> output() {
    Set<String> names = new HashSet<>();
    rule.namedColumns().forEach(item -> names.add(item.name()));
    if (rule.projection().contains(new Selected.All())) {
      tables.forEach(table -> table.columns().forEach(column -> names.add(column.name())));
    }
    return names;
  }

  private void check(Expression expression, Set<String> readable) {
    for (List<String> reference : expression.references()) {
      if (tables.stream().noneMatch(table -> readable.contains(table.columnOf(reference)))) {
        String name = String.join(".", reference);
        throw expression
            .origin()
            .refuse(
                "There is no column `%s` in %s.%s"
                    .formatted(name, subject(), hint(name, readable)));
      }
    }
  }

  private static void checkKeys(ColumnNames keys, Collection<String> output) {
    for (String name : keys.names()) {
      if (!output.contains(name)) {
        throw keys.origin()
            .refuse(
                "`%s` cannot be a key, because no such column is written.%s"
                    .formatted(name, Suggestions.didYouMean(name, output)));
      }
    }
  }

  private String subject() {
    return tables.size() == 1
        ? "`" + tables.get(0).table() + "`"
        : "any of the " + tables.size() + " tables that the rule matches";
  }

  private static String hint(String name, Set<String> readable) {
    String nearest = Suggestions.didYouMean(name, readable);
    return nearest.isEmpty()
        ? " Metadata must be named in 'metadata.list', and a field that the sample lacks must be"
            + " declared with its type."
        : nearest;
  }
}
