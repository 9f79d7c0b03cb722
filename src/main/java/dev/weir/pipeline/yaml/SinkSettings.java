package dev.weir.pipeline.yaml;

import dev.weir.pipeline.table.TableId;
import dev.weir.pipeline.target.Destination;
import dev.weir.pipeline.transform.ColumnNames;
import dev.weir.pipeline.transform.Routes;
import dev.weir.pipeline.transform.TargetSettings;
import dev.weir.problem.Suggestions;
import java.util.List;
import java.util.Map;

/** What a sink says about new tables, found by way of the routes. */
record SinkSettings(
    Map<String, String> tableOptions,
    Map<TableId, ColumnNames> keysByTarget,
    Routes routes,
    Destination destination)
    implements TargetSettings {

  @Override
  public ColumnNames partitionKeys(TableId source) {
    if (keysByTarget.isEmpty()) {
      return ColumnNames.NONE;
    }
    List<ColumnNames> keys =
        targets(source).stream()
            .map(target -> keysByTarget.getOrDefault(target, ColumnNames.NONE))
            .distinct()
            .toList();
    if (keys.size() > 1) {
      ColumnNames given = keys.get(keys.get(0).names().isEmpty() ? 1 : 0);
      throw given
          .origin()
          .refuse(
              "`%s` is routed to several tables, which must all have the same partition keys."
                  .formatted(source));
    }
    return keys.get(0);
  }

  /** Given all the tables that the source can have, refuses keys for any other target. */
  void checkTargets(List<TableId> sources) {
    List<String> known =
        sources.stream().flatMap(s -> targets(s).stream()).map(TableId::toString).toList();
    keysByTarget.forEach(
        (target, keys) -> {
          String name = target.toString();
          if (!known.isEmpty() && !known.contains(name)) {
            throw keys.origin()
                .refuse(
                    "Nothing is written to `%s`. Did you mean `%s`?"
                        .formatted(name, Suggestions.nearest(name, known).orElse(known.get(0))));
          }
        });
  }

  private List<TableId> targets(TableId source) {
    return routes.targets(source).stream().map(destination::place).toList();
  }
}
