package dev.weir.pipeline.transform;

import dev.weir.pipeline.table.Field;
import dev.weir.pipeline.table.SourceTable;
import dev.weir.pipeline.table.TableId;
import dev.weir.pipeline.table.TableSchema;
import dev.weir.planner.Expressions;
import dev.weir.planner.UserFunction;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Transforms by a list of rules, of which a table gets the first that matches. */
public final class TransformRules implements Transforms {
  private static final long serialVersionUID = 1;
  private static final TransformRule UNCHANGED =
      new TransformRule(
          TablePattern.ALL,
          List.of(new Selected.All()),
          null,
          ColumnNames.NONE,
          ColumnNames.NONE,
          Map.of(),
          false);

  private final List<TransformRule> rules;
  private final Expressions compiler;
  private final TargetSettings sink;

  private TransformRules(List<TransformRule> rules, Expressions compiler, TargetSettings sink) {
    this.rules = List.copyOf(rules);
    this.compiler = compiler;
    this.sink = sink;
  }

  public static TransformRules of(List<TransformRule> rules, ZoneId zone) {
    return of(rules, zone, List.of(), TargetSettings.NONE);
  }

  /** A user's function hides a built-in one of the same name. */
  public static TransformRules of(
      List<TransformRule> rules, ZoneId zone, List<UserFunction> functions, TargetSettings sink) {
    rules.forEach(NameCheck::checkKeys);
    List<UserFunction> all = new ArrayList<>(functions);
    CdcFunctions.in(zone).stream()
        .filter(own -> functions.stream().noneMatch(f -> f.name().equalsIgnoreCase(own.name())))
        .forEach(all::add);
    return new TransformRules(rules, new Expressions(zone, all), sink);
  }

  @Override
  public void check(List<SourceTable> sampled, List<Field> metadata) {
    Map<TransformRule, List<SourceTable>> byRule = new LinkedHashMap<>();
    sampled.stream()
        .filter(table -> !table.schema().fields().isEmpty())
        .forEach(t -> byRule.computeIfAbsent(ruleFor(t.id()), rule -> new ArrayList<>()).add(t));
    byRule.forEach(
        (rule, tables) -> {
          var names = new NameCheck(rule, tables.stream().map(t -> Scope.of(t, metadata)).toList());
          names.run();
          for (SourceTable table : tables) {
            names.checkOutput(sink.partitionKeys(table.id()));
            bind(table, metadata);
          }
        });
    // The columns of a rule that has no table yet cannot be checked, but its functions can.
    var blank =
        new SourceTable(TableId.of("any table"), TableSchema.of(List.of(), List.of()), false);
    rules.stream()
        .filter(rule -> !byRule.containsKey(rule))
        .forEach(rule -> new Binder(rule, blank, metadata, compiler).bind());
  }

  @Override
  public Transform bind(SourceTable table, List<Field> metadata) {
    TransformRule rule = ruleFor(table.id()).forTable(table.id(), sink);
    return new Binder(rule, table, metadata, compiler).bind();
  }

  private TransformRule ruleFor(TableId table) {
    return rules.stream()
        .filter(rule -> rule.tables().matches(table))
        .findFirst()
        .orElse(UNCHANGED);
  }
}
