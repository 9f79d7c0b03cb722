package dev.weir.pipeline.yaml;

import dev.weir.connector.paimon.Lake;
import dev.weir.pipeline.plan.SchemaPolicy.Change;
import dev.weir.pipeline.table.TableId;
import dev.weir.pipeline.target.Destination;
import dev.weir.pipeline.target.paimon.PaimonDestination;
import dev.weir.pipeline.transform.ColumnNames;
import dev.weir.problem.Suggestions;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads {@code sink}. */
record SinkBlock(Block block, Reading reading) {
  private static final Pattern NOT_RELATIVE =
      Pattern.compile("(?s)\\s*|~|~?[/\\\\].*|[A-Za-z][\\w+.-]*:[/\\\\].*");

  /** Messages cause only the first three. */
  private static final List<String> CHANGES =
      List.of(
          "create.table",
          "add.column",
          "alter.column.type",
          "rename.column",
          "drop.column",
          "truncate.table",
          "drop.table");

  private static final List<String> GROUPS =
      List.of("all", "add", "alter", "create", "drop", "rename", "truncate", "table", "column");

  static SinkBlock read(Block block, Reading reading) {
    var unused = block.require("type").oneOf(List.of("paimon"));
    return new SinkBlock(block.checked(""), reading);
  }

  Destination destination() {
    Entry warehouse = block.require("catalog.properties.warehouse");
    return block.build(
        block.under("catalog.properties."),
        options -> {
          if (options
              .getOrDefault(Lake.METASTORE, Lake.FILESYSTEM)
              .equalsIgnoreCase(Lake.FILESYSTEM)) {
            options.computeIfPresent(Lake.WAREHOUSE, (name, path) -> besideFile(path, warehouse));
          }
          return PaimonDestination.of(options);
        });
  }

  /** A relative path means the same from every working directory, and in the window. */
  private String besideFile(String path, Entry warehouse) {
    Path file = reading.file();
    if (NOT_RELATIVE.matcher(path).matches() || reading.isCheck()) {
      return path;
    } else if (file == null) {
      throw warehouse.refuse(
          "A relative path starts at the pipeline's file. Save the pipeline, or give a full path.");
    }
    return file.getParent() + "/" + path;
  }

  Map<String, String> tableOptions() {
    Map<String, String> options = new HashMap<>();
    block
        .under("table.properties.")
        .forEach(
            (name, entry) -> {
              TableOptions.refuseSecret(name, entry);
              options.put(name, entry.text());
            });
    return options;
  }

  /** By the names that the tables have in the destination. */
  Map<TableId, ColumnNames> partitionKeys(Destination destination) {
    Map<TableId, ColumnNames> keys = new HashMap<>();
    Optional<Entry> given = block.find("partition.key");
    for (String item : given.map(Entry::text).orElse("").split(";", -1)) {
      if (item.isBlank()) {
        continue;
      }
      Entry entry = given.orElseThrow();
      String[] halves = item.split(":", -1);
      List<String> id = Stream.of(halves[0].split("\\.", 2)).map(String::strip).toList();
      List<String> columns = Entry.splitNames(halves[halves.length - 1]);
      if (halves.length != 2 || id.contains("") || columns.contains("")) {
        throw entry.mustBe("like db.orders:day,region;db.users:country", "");
      }
      TableId table = entry.blame(() -> destination.place(new TableId(id)));
      if (keys.put(table, new ColumnNames(columns, entry.place())) != null) {
        throw entry.refuse("`%s` is named twice.".formatted(table));
      }
    }
    return keys;
  }

  /** As in Flink CDC, tables are created unless that is excluded. */
  Set<Change> allowedChanges() {
    Set<Change> allowed =
        block
            .find("include.schema.changes")
            .map(SinkBlock::changes)
            .orElse(EnumSet.allOf(Change.class));
    allowed.add(Change.CREATE_TABLE);
    block.find("exclude.schema.changes").map(SinkBlock::changes).ifPresent(allowed::removeAll);
    return allowed;
  }

  private static Set<Change> changes(Entry entry) {
    Set<Change> changes = EnumSet.noneOf(Change.class);
    List<String> known = Stream.concat(CHANGES.stream(), GROUPS.stream()).toList();
    for (String typed : entry.text().isBlank() ? List.<String>of() : entry.names()) {
      String tag = typed.toLowerCase(Locale.ROOT).replace('_', '.');
      if (!known.contains(tag)) {
        throw entry.refuse(
            "`%s` is no kind of schema change.%s"
                .formatted(typed, Suggestions.didYouMean(tag, known)));
      }
      for (Change change : Change.values()) {
        String name = change.name().toLowerCase(Locale.ROOT).replace('_', '.');
        if (tag.equals("all") || name.contains(tag)) {
          changes.add(change);
        }
      }
    }
    return changes;
  }
}
