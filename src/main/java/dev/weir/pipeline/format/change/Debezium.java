package dev.weir.pipeline.format.change;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.weir.pipeline.feed.Entry;
import dev.weir.pipeline.format.json.Document;
import dev.weir.pipeline.table.DirtyException;
import dev.weir.pipeline.table.TableId;
import dev.weir.schema.RawBytes;
import dev.weir.schema.json.JsonKind;
import dev.weir.schema.json.JsonTape;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Debezium's JSON, with or without Kafka Connect's envelope of schema and payload. */
public final class Debezium implements Dialect {
  /** Stands for a large value that an update left alone and the database did not repeat. */
  private static final String UNAVAILABLE = "__debezium_unavailable_value";

  private static final List<ByteBuffer> PLACEHOLDERS =
      Stream.of(
              StatedType.quoted(UNAVAILABLE),
              StatedType.quoted(Base64.getEncoder().encodeToString(UNAVAILABLE.getBytes(UTF_8))),
              "[" + StatedType.quoted(UNAVAILABLE) + "]",
              Arrays.toString(UNAVAILABLE.getBytes(UTF_8)).replace(" ", ""))
          .map(json -> ByteBuffer.wrap(json.getBytes(UTF_8)))
          .toList();

  /** Debezium's topic routing adds this to a key; it is no column. */
  private static final String ROUTING_FIELD = "__dbz__physicalTableIdentifier";

  /** With {@code schemaRequired}, a message without a schema is dirty. */
  public record Options(boolean schemaRequired) implements Dialect.Factory {
    @Override
    public Dialect open() {
      return new Debezium(this);
    }
  }

  private final Options options;
  private final Document value = new Document(new JsonTape());
  private final Document key = new Document(new JsonTape());
  private final StatedTable.Cache schemas = new StatedTable.Cache();

  private Debezium(Options options) {
    this.options = options;
  }

  @Override
  public @Nullable Change read(Entry entry) {
    JsonKind kind = value.parse(requireNonNull(entry.message().value()));
    if (kind != JsonKind.OBJECT) {
      throw new DirtyException("is " + Document.describe(kind) + ", not a Debezium change");
    }
    boolean enveloped = isEnvelope(value);
    int body = enveloped ? value.member(JsonTape.ROOT, "payload") : JsonTape.ROOT;
    String op = value.text(body, "op");
    if (body == Document.ABSENT || op.equals("t") || op.equals("m")) {
      return null;
    } else if (op.isEmpty()) {
      throw new DirtyException(
          "has no `op`, so it is no Debezium change (for plain JSON, set value.format to json)");
    } else if (options.schemaRequired() && !enveloped) {
      throw new DirtyException("has no schema, as 'debezium-json.schema-include' demands");
    }
    Map<RowKind, Map<String, Integer>> images = images(op, body);
    StatedTable table =
        enveloped ? rowSchema(op.equals("d") ? "before" : "after") : StatedTable.UNTYPED;
    List<Change.Row> rows = new ArrayList<>();
    images.forEach((rowKind, image) -> rows.add(new Change.Row(rowKind, table.json(value, image))));

    ByteBuffer keyBytes = entry.message().key();
    Map<String, Integer> keyFields = keyFields(keyBytes);
    boolean identifies =
        images.values().stream().anyMatch(image -> image.keySet().containsAll(keyFields.keySet()));
    return new Change(
        tableOf(entry, value.member(body, "source")),
        table.sqlTypes(),
        identifies ? List.copyOf(keyFields.keySet()) : List.of(),
        keyFields.isEmpty() ? keyBytes : table.json(key, keyFields),
        rows);
  }

  private static boolean isEnvelope(Document document) {
    return document.members(JsonTape.ROOT).keySet().equals(Set.of("schema", "payload"));
  }

  private Map<RowKind, Map<String, Integer>> images(String op, int body) {
    Map<RowKind, Map<String, Integer>> images = new LinkedHashMap<>();
    Map<String, Integer> before = value.members(value.member(body, "before"));
    before.values().removeIf(this::isPlaceholder);
    switch (op) {
      case "c", "r" -> images.put(RowKind.INSERT, after(body, before));
      case "u" -> {
        Map<String, Integer> after = after(body, before);
        if (!before.isEmpty()) {
          // Some producers put only the changed fields there.
          Map<String, Integer> earlier = new LinkedHashMap<>(after);
          earlier.putAll(before);
          images.put(RowKind.UPDATE_BEFORE, earlier);
        }
        images.put(RowKind.UPDATE_AFTER, after);
      }
      case "d" -> {
        if (before.isEmpty()) {
          throw new DirtyException("is a delete with no row in `before`");
        }
        images.put(RowKind.DELETE, before);
      }
      default ->
          throw new DirtyException(
              "has the unknown `op` " + RawBytes.preview(value.json(value.member(body, "op"))));
    }
    return images;
  }

  private Map<String, Integer> after(int body, Map<String, Integer> before) {
    int row = value.member(body, "after");
    if (!value.is(row, JsonKind.OBJECT)) {
      throw new DirtyException("has no row in `after`");
    }
    Map<String, Integer> after = value.members(row);
    after.replaceAll(
        (name, token) -> {
          Integer known = isPlaceholder(token) ? before.get(name) : token;
          if (known == null || (isPlaceholder(token) && value.is(known, JsonKind.NULL))) {
            throw new DirtyException(
                "has Debezium's placeholder for `%s` and not its value (set the table's REPLICA IDENTITY to FULL)"
                    .formatted(name));
          }
          return known;
        });
    return after;
  }

  private boolean isPlaceholder(int token) {
    return PLACEHOLDERS.contains(value.json(token));
  }

  private StatedTable rowSchema(String image) {
    int schema = value.member(JsonTape.ROOT, "schema");
    for (int field : value.items(value.member(schema, "fields"))) {
      if (value.text(field, "field").equals(image)) {
        return schemas.of(value.json(field), () -> ConnectTypes.fieldsOf(value, field));
      }
    }
    return StatedTable.UNTYPED;
  }

  private Map<String, Integer> keyFields(@Nullable ByteBuffer bytes) {
    if (bytes == null || !key.tape().parse(bytes)) {
      return Map.of();
    }
    Map<String, Integer> fields =
        key.members(isEnvelope(key) ? key.member(JsonTape.ROOT, "payload") : JsonTape.ROOT);
    fields.remove(ROUTING_FIELD);
    return fields;
  }

  /** Database and table, with the schema between them where the database has schemas. */
  private TableId tableOf(Entry entry, int source) {
    if (value.member(source, "table") == Document.ABSENT) {
      return entry.stream();
    }
    List<String> parts = new ArrayList<>();
    for (String part : List.of("db", "schema")) {
      if (!value.text(source, part).isEmpty()) {
        parts.add(value.idPart(source, part));
      }
    }
    parts.add(value.idPart(source, "table"));
    return new TableId(parts);
  }
}
