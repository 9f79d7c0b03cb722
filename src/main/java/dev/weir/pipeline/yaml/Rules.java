package dev.weir.pipeline.yaml;

import dev.weir.pipeline.table.TableId;
import dev.weir.pipeline.transform.CdcSyntax;
import dev.weir.pipeline.transform.ColumnNames;
import dev.weir.pipeline.transform.RouteRule;
import dev.weir.pipeline.transform.Selected;
import dev.weir.pipeline.transform.TablePattern;
import dev.weir.pipeline.transform.TransformRule;
import dev.weir.problem.Suggestions;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Reads the items of {@code transform} and {@code route}.
 *
 * @param tables all that the source can give, or none if that is not known
 */
record Rules(List<TableId> tables) {
  TransformRule transform(Block rule) {
    Entry source = rule.require("source-table");
    TablePattern pattern = TablePattern.parse(source.text(), source.place());
    refuseTypo(source, pattern::matches);
    return new TransformRule(
        pattern,
        given(rule, "projection")
            .map(entry -> CdcSyntax.projection(entry.text(), entry.place()))
            .orElse(List.of(new Selected.All())),
        given(rule, "filter")
            .map(entry -> CdcSyntax.filter(entry.text(), entry.place()))
            .orElse(null),
        columns(rule, "primary-keys"),
        columns(rule, "partition-keys"),
        TableOptions.ofTransform(rule),
        rule.find("converter-after-transform")
            .map(e -> e.oneOf(List.of("SOFT_DELETE")))
            .isPresent());
  }

  private static Optional<Entry> given(Block rule, String key) {
    return rule.find(key).filter(entry -> !entry.written().isBlank());
  }

  private static ColumnNames columns(Block rule, String key) {
    return given(rule, key)
        .map(e -> new ColumnNames(e.names(), e.place()))
        .orElse(ColumnNames.NONE);
  }

  RouteRule route(Block rule) {
    Entry source = rule.require("source-table");
    Entry sink = rule.require("sink-table");
    Optional<Entry> symbol = rule.find("replace-symbol");
    String target = sink.text().strip();
    if (symbol.filter(e -> e.text().isEmpty() || !target.contains(e.text())).isPresent()) {
      throw symbol.get().refuse("This symbol is not in 'sink-table'.");
    } else if (symbol.isEmpty() && target.contains("<>")) {
      throw sink.refuse("Add `replace-symbol: <>`, so that <> stands for the source table's name.");
    }
    var route =
        new RouteRule(
            source.text(),
            source.place(),
            target,
            symbol.map(Entry::text).orElse(null),
            sink.place());
    refuseTypo(source, table -> route.target(table).isPresent());
    return route;
  }

  /** A rule that never applies would let rows pass unfiltered, or land them in the wrong table. */
  private void refuseTypo(Entry pattern, Predicate<TableId> matches) {
    if (tables.stream().anyMatch(matches)) {
      return;
    }
    String typed = pattern.text().strip();
    String lastPart = typed.substring(typed.lastIndexOf('.') + 1);
    Optional<String> meant =
        tables.stream()
            .filter(table -> table.table().equals(lastPart))
            .map(TableId::toString)
            .findFirst()
            .or(() -> Suggestions.nearest(typed, tables.stream().map(TableId::toString).toList()));
    if (meant.isPresent()) {
      throw pattern.refuse(
          "`%s` matches no table of the source. Did you mean `%s`?".formatted(typed, meant.get()));
    }
  }
}
