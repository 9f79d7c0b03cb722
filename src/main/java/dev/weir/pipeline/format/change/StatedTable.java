package dev.weir.pipeline.format.change;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.pipeline.format.json.Document;
import dev.weir.pipeline.table.DirtyException;
import dev.weir.schema.Message;
import dev.weir.schema.RawBytes;
import dev.weir.schema.Shape;
import dev.weir.schema.json.JsonKind;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/** The types that a message states for a table's fields. It writes rows of them as plain JSON. */
final class StatedTable {
  static final StatedTable UNTYPED = new StatedTable(Map.of());

  private final Map<String, StatedType> fields;
  private final Map<String, String> sqlTypes = new LinkedHashMap<>();

  private StatedTable(Map<String, StatedType> fields) {
    this.fields = fields;
    fields.forEach(
        (name, type) -> {
          if (type.sql() != null) {
            sqlTypes.put(name, type.sql());
          }
        });
  }

  /** Remembers the tables of the descriptions last met, since every message repeats its own. */
  static final class Cache {
    private static final long MAX_BYTES = 32 << 20;

    private final Map<ByteBuffer, StatedTable> tables = new HashMap<>();
    private long bytes;

    StatedTable of(ByteBuffer description, Supplier<Map<String, StatedType>> fields) {
      StatedTable table = tables.get(description);
      if (table == null) {
        table = new StatedTable(fields.get());
        if (table.fields.size() > Shape.MAX_COLUMNS) {
          throw new DirtyException(
              String.format(Locale.ROOT, "describes more than %,d columns", Shape.MAX_COLUMNS));
        } else if (bytes > MAX_BYTES) {
          tables.clear();
          bytes = 0;
        }
        bytes += description.remaining();
        tables.put(ByteBuffer.wrap(Message.bytes(description)), table);
      }
      return table;
    }
  }

  Map<String, String> sqlTypes() {
    return sqlTypes;
  }

  /** One object of these values. */
  ByteBuffer json(Document message, Map<String, Integer> values) {
    ByteArrayOutputStream out = new ByteArrayOutputStream(256);
    out.write('{');
    values.forEach(
        (name, value) -> {
          if (out.size() > 1) {
            out.write(',');
          }
          out.writeBytes((StatedType.quoted(name) + ':').getBytes(UTF_8));
          StatedType.Respelling respelling =
              fields.getOrDefault(name, StatedType.TEXT).respelling();
          ByteBuffer json = message.json(value);
          if (respelling == null || message.is(value, JsonKind.NULL)) {
            out.write(message.tape().bytes(), json.position(), json.remaining());
          } else {
            try {
              out.writeBytes(respelling.json(message, value).getBytes(UTF_8));
            } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
              throw new DirtyException(
                  "has %s for `%s`, which is %s"
                      .formatted(
                          RawBytes.preview(json), name, sqlTypes.getOrDefault(name, "a number")));
            }
          }
        });
    out.write('}');
    return ByteBuffer.wrap(out.toByteArray());
  }
}
