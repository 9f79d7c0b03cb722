package dev.weir.result;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.Map;
import java.util.Set;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/** Writes values as JSON. What JSON has no form for, NaN included, becomes a string. */
final class JsonValues {
  static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .rootValueSeparator((String) null)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
          .build();

  private JsonValues() {}

  static void write(JsonGenerator json, @Nullable Object value, ValueText text) throws IOException {
    if (value == null) {
      json.writeNull();
    } else if (value instanceof String string) {
      json.writeString(string);
    } else if (value instanceof Long || value instanceof Integer) {
      json.writeNumber(((Number) value).longValue());
    } else if (value instanceof Number number && ValueText.isFinite(number)) {
      json.writeNumber(ValueText.ofNumber(number));
    } else if (value instanceof Boolean truth) {
      json.writeBoolean(truth);
    } else if (ValueText.isNested(value)) {
      writeNested(json, value, text);
    } else {
      json.writeString(text.of(value));
    }
  }

  private static void writeNested(JsonGenerator json, Object value, ValueText text)
      throws IOException {
    if (value instanceof Row row) {
      writeRow(json, row, text);
    } else if (value instanceof Map<?, ?> map) {
      json.writeStartObject();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        json.writeFieldName(entry.getKey() == null ? "null" : text.of(entry.getKey()));
        write(json, entry.getValue(), text);
      }
      json.writeEndObject();
    } else {
      json.writeStartArray();
      for (int i = 0; i < Array.getLength(value); i++) {
        write(json, Array.get(value, i), text);
      }
      json.writeEndArray();
    }
  }

  private static void writeRow(JsonGenerator json, Row row, ValueText text) throws IOException {
    Set<String> names = row.getFieldNames(true);
    json.writeStartObject();
    if (names == null) {
      for (int i = 0; i < row.getArity(); i++) {
        json.writeFieldName("f" + i);
        write(json, row.getField(i), text);
      }
    } else {
      for (String name : names) {
        json.writeFieldName(name);
        write(json, row.getField(name), text);
      }
    }
    json.writeEndObject();
  }
}
