package dev.weir.schema;

import dev.weir.schema.json.JsonTape;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/**
 * Reads lone JSON values as a declared type, by the rules of a message's fields. For one thread.
 */
public final class ExactReader {
  private final Cursor cursor = new Cursor(new JsonTape());
  private final Converter converter;

  public ExactReader(LogicalType type) {
    converter = new Converters(cursor, true).of(type, new Observer(cursor, Shape.UNSEEN, 1));
  }

  /** The value in Flink's internal form, or null if the type cannot hold it unchanged. */
  public @Nullable Object read(String json) {
    if (!cursor.tape.parse(ByteBuffer.wrap(json.getBytes(StandardCharsets.UTF_8)))) {
      return null;
    }
    Object value = converter.convert(JsonTape.ROOT);
    return value == Converter.MISFIT ? null : value;
  }

  /** As {@link #read}, but also null if an object has a field that its type lacks. */
  public @Nullable Object readWhole(String json) {
    long unplaced = cursor.unplaced;
    Object value = read(json);
    return cursor.unplaced == unplaced ? value : null;
  }
}
