package dev.weir.pipeline.format.change;

import static java.util.Objects.requireNonNull;

import dev.weir.pipeline.feed.Entry;
import dev.weir.pipeline.format.json.Document;
import dev.weir.pipeline.table.DirtyException;
import dev.weir.pipeline.table.TableId;
import dev.weir.schema.RawBytes;
import dev.weir.schema.json.JsonKind;
import dev.weir.schema.json.JsonTape;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Canal's flat JSON messages, each with any number of rows of one table. */
public final class Canal implements Dialect {
  /** Where types come from: the values, the member sqlType, or the member mysqlType. */
  public enum Typing {
    AUTO,
    SQL_TYPE,
    MYSQL_TYPE
  }

  /**
   * Which tables are read, and how.
   *
   * @param timestampZone the zone in which TIMESTAMP values are instants, or null to keep them
   *     local
   */
  public record Options(
      Pattern databases,
      Pattern tables,
      Typing typing,
      boolean tinyint1AsBoolean,
      @Nullable ZoneId timestampZone)
      implements Dialect.Factory {
    @Override
    public Dialect open() {
      return new Canal(this);
    }

    @Override
    public boolean includes(TableId table) {
      return includes(table.parts().size() > 1 ? table.parts().get(0) : "", table.table());
    }

    private boolean includes(String database, String table) {
      return databases.matcher(database).matches() && tables.matcher(table).matches();
    }
  }

  private static final int ROOT = JsonTape.ROOT;

  private final Options options;
  private final MySqlTypes types;
  private final Document value = new Document(new JsonTape());
  private final StatedTable.Cache schemas = new StatedTable.Cache();

  private Canal(Options options) {
    this.options = options;
    this.types = new MySqlTypes(options.tinyint1AsBoolean(), options.timestampZone());
  }

  @Override
  public @Nullable Change read(Entry entry) {
    JsonKind kind = value.parse(requireNonNull(entry.message().value()));
    String type = value.text(ROOT, "type").toUpperCase(Locale.ROOT);
    if (kind != JsonKind.OBJECT) {
      throw new DirtyException("is " + Document.describe(kind) + ", not a Canal change");
    } else if (value.is(value.member(ROOT, "isDdl"), JsonKind.TRUE) || type.equals("QUERY")) {
      return null;
    } else if (type.isEmpty()) {
      throw new DirtyException("has no `type`, so it is no Canal change");
    } else if (!options.includes(value.text(ROOT, "database"), value.text(ROOT, "table"))) {
      return null;
    }
    StatedTable table = schema();
    List<Change.Row> rows = rows(type, table);
    List<String> primaryKey =
        value.items(value.member(ROOT, "pkNames")).stream()
            .map(value.tape()::text)
            .distinct()
            .toList();
    return rows.isEmpty()
        ? null
        : new Change(tableOf(entry), table.sqlTypes(), primaryKey, entry.message().key(), rows);
  }

  private List<Change.Row> rows(String type, StatedTable table) {
    RowKind kind =
        switch (type) {
          case "INSERT", "INIT" -> RowKind.INSERT;
          case "UPDATE" -> RowKind.UPDATE_AFTER;
          case "DELETE" -> RowKind.DELETE;
          default ->
              throw new DirtyException(
                  "has the unknown `type` "
                      + RawBytes.preview(value.json(value.member(ROOT, "type"))));
        };
    int array = value.member(ROOT, "data");
    List<Integer> data = value.items(array);
    List<Integer> old =
        kind == RowKind.UPDATE_AFTER ? value.items(value.member(ROOT, "old")) : List.of();
    if (!value.is(array, JsonKind.ARRAY)
        || !data.stream().allMatch(row -> value.is(row, JsonKind.OBJECT))) {
      throw new DirtyException("has no array of rows in `data`");
    } else if (!old.isEmpty() && old.size() != data.size()) {
      throw new DirtyException(
          "has %d rows in `data` but %d in `old`".formatted(data.size(), old.size()));
    }
    List<Change.Row> rows = new ArrayList<>();
    for (int i = 0; i < data.size(); i++) {
      Map<String, Integer> row = value.members(data.get(i));
      if (!old.isEmpty()) {
        Map<String, Integer> earlier = new LinkedHashMap<>(row);
        earlier.putAll(value.members(old.get(i)));
        rows.add(new Change.Row(RowKind.UPDATE_BEFORE, table.json(value, earlier)));
      }
      rows.add(new Change.Row(kind, table.json(value, row)));
    }
    return rows;
  }

  /** A message without the member that states its types has them inferred. */
  private StatedTable schema() {
    boolean mysql = options.typing() == Typing.MYSQL_TYPE;
    int described = value.member(ROOT, mysql ? "mysqlType" : "sqlType");
    if (options.typing() == Typing.AUTO || described == Document.ABSENT) {
      return StatedTable.UNTYPED;
    }
    return schemas.of(
        value.json(described),
        () -> {
          Map<String, StatedType> fields = new LinkedHashMap<>();
          value
              .members(described)
              .forEach(
                  (name, token) -> {
                    String type = value.tape().text(token);
                    fields.put(name, mysql ? types.named(type) : MySqlTypes.ofJdbcCode(type));
                  });
          return fields;
        });
  }

  private TableId tableOf(Entry entry) {
    if (value.member(ROOT, "table") == Document.ABSENT) {
      return entry.stream();
    }
    String table = value.idPart(ROOT, "table");
    return value.text(ROOT, "database").isEmpty()
        ? TableId.of(table)
        : TableId.of(value.idPart(ROOT, "database"), table);
  }
}
