package dev.weir.connector.kafka.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.weir.result.ValueText;
import dev.weir.schema.Trait;
import dev.weir.schema.json.JsonKind;
import dev.weir.schema.json.JsonTape;
import java.io.IOException;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/** Writes SQL values as JSON, with every digit, and as their field's other values are spelled. */
final class ValueSpeller {
  private static final ValueText TEXT = new ValueText(ZoneOffset.UTC);
  private static final Set<Trait> STRINGS =
      EnumSet.of(Trait.TEXT, Trait.DATE, Trait.TIMESTAMP, Trait.INSTANT, Trait.BYTES, Trait.TIME);
  private static final Set<Trait> BARE =
      EnumSet.of(
          Trait.BOOLEAN,
          Trait.INTEGER,
          Trait.INT32,
          Trait.FRACTION,
          Trait.FLOAT32,
          Trait.DECIMAL,
          Trait.NON_FINITE);

  private final JsonTape tape = new JsonTape();
  private final ZoneId zone;

  /** The zone relates times without one to instants. */
  ValueSpeller(ZoneId zone) {
    this.zone = zone;
  }

  void write(JsonGenerator json, @Nullable Object value, Set<Trait> habits, boolean inKey)
      throws IOException {
    if (value == null) {
      json.writeNull();
    } else if (value instanceof String text) {
      writeText(json, text, habits);
    } else if (value instanceof Number || value instanceof Boolean) {
      writeBare(json, value, habits, inKey);
    } else if (value instanceof byte[] bytes) {
      json.writeBinary(bytes);
    } else if (value instanceof Row row) {
      json.writeStartObject();
      for (String name : requireNonNull(row.getFieldNames(true))) {
        json.writeFieldName(name);
        write(json, row.getField(name), Set.of(), false);
      }
      json.writeEndObject();
    } else if (value instanceof Map<?, ?> map) {
      json.writeStartObject();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        json.writeFieldName(entry.getKey() == null ? "null" : TEXT.of(entry.getKey()));
        write(json, entry.getValue(), Set.of(), false);
      }
      json.writeEndObject();
    } else if (value.getClass().isArray()) {
      json.writeStartArray();
      for (int i = 0; i < Array.getLength(value); i++) {
        write(json, Array.get(value, i), Set.of(), false);
      }
      json.writeEndArray();
    } else {
      json.writeString(time(value, habits));
    }
  }

  /** A STRING column also holds, as text, whatever else its field has been. */
  private void writeText(JsonGenerator json, String text, Set<Trait> habits) throws IOException {
    boolean quoted = !Collections.disjoint(habits, STRINGS);
    boolean nested = habits.contains(Trait.OBJECT) || habits.contains(Trait.ARRAY);
    if ((nested || (!quoted && holdsBare(habits)))
        && tape.parse(ByteBuffer.wrap(text.getBytes(UTF_8)))) {
      JsonKind kind = tape.kind(JsonTape.ROOT);
      boolean fits =
          kind.isContainer()
              ? nested && (!quoted || tape.text(JsonTape.ROOT).equals(text))
              : !quoted && holdsBare(habits) && !kind.isString() && kind != JsonKind.NULL;
      if (fits) {
        json.writeRawValue(tape.text(JsonTape.ROOT));
        return;
      }
    }
    json.writeString(text);
  }

  private static void writeBare(JsonGenerator json, Object value, Set<Trait> habits, boolean inKey)
      throws IOException {
    String text = TEXT.of(value);
    // Neither a key nor a field of integers may change because a column is wider than 1 needs.
    boolean shortest =
        inKey || (habits.contains(Trait.INTEGER) && !habits.contains(Trait.FRACTION));
    if (shortest && value instanceof Number number && ValueText.isFinite(number)) {
      text = new BigDecimal(text).stripTrailingZeros().toPlainString();
    }
    if (habits.contains(Trait.TEXT) && !holdsBare(habits)) {
      json.writeString(text);
    } else {
      json.writeRawValue(text);
    }
  }

  private static boolean holdsBare(Set<Trait> habits) {
    return !Collections.disjoint(habits, BARE);
  }

  private String time(Object value, Set<Trait> habits) {
    boolean instants = habits.contains(Trait.INSTANT);
    boolean locals = habits.contains(Trait.TIMESTAMP);
    Object time = value;
    if (value instanceof LocalDateTime local && instants && !locals) {
      time = local.atZone(zone).toInstant();
    } else if (value instanceof Instant instant && locals && !instants) {
      time = LocalDateTime.ofInstant(instant, zone);
    }
    boolean space = habits.contains(Trait.SPACE_BEFORE_TIME);
    boolean iso = habits.contains(Trait.T_BEFORE_TIME);
    if (time instanceof Instant) {
      return space && !iso ? time.toString().replace('T', ' ') : time.toString();
    }
    return iso && !space ? TEXT.of(time).replace(' ', 'T') : TEXT.of(time);
  }
}
