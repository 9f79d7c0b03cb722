package dev.weir.connector.kafka.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import dev.weir.problem.ProblemException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes rows as the JSON keys and values from which a catalog reads them back. For one thread. */
public final class RowEncoder {
  private static final JsonFactory JSON =
      new JsonFactoryBuilder().enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8).build();

  /** A place in a key or value: the column that fills it, and those that fill its fields. */
  private static final class Place {
    final Map<String, Place> fields = new LinkedHashMap<>();
    @Nullable MessageField own;

    @Nullable Object value(List<@Nullable Object> row) {
      return own == null ? null : row.get(own.position());
    }

    boolean hasFields(List<@Nullable Object> row) {
      return fields.values().stream().anyMatch(field -> field.isFilled(row));
    }

    boolean isFilled(List<@Nullable Object> row) {
      return value(row) != null || hasFields(row);
    }
  }

  private static final class Spaced extends MinimalPrettyPrinter {
    private static final long serialVersionUID = 1;

    @Override
    public void writeObjectFieldValueSeparator(JsonGenerator json) throws IOException {
      json.writeRaw(": ");
    }

    @Override
    public void writeObjectEntrySeparator(JsonGenerator json) throws IOException {
      json.writeRaw(", ");
    }
  }

  private final Place key = new Place();
  private final Place value = new Place();
  private final ValueSpeller speller;
  private final boolean spacedKeys;

  /** Fields are written in the order given. The zone relates times without one to instants. */
  public RowEncoder(List<MessageField> fields, boolean spacedKeys, ZoneId zone) {
    this.spacedKeys = spacedKeys;
    speller = new ValueSpeller(zone);
    for (MessageField field : fields) {
      Place place = field.origin().isKey() ? key : value;
      for (String name : field.path()) {
        place = place.fields.computeIfAbsent(name, first -> new Place());
      }
      if (place.own != null) {
        throw new ProblemException(
            "Without their prefix, two columns would both be the field `%s`. Give one of them another name."
                .formatted(String.join(".", field.path())));
      }
      place.own = field;
    }
  }

  /** Null if every column of the key is. A key leaves out its null fields. */
  public byte @Nullable [] key(List<@Nullable Object> row) {
    return key.isFilled(row) ? encode(key, row, true) : null;
  }

  public byte[] value(List<@Nullable Object> row) {
    return encode(value, row, false);
  }

  private byte[] encode(Place part, List<@Nullable Object> row, boolean isKey) {
    Object whole = part.value(row);
    if (whole != null) {
      byte[] bytes = whole instanceof byte[] raw ? raw : whole.toString().getBytes(UTF_8);
      // An object with more fields than there are columns is read both whole and in parts.
      if (part.hasFields(row) && (bytes.length == 0 || bytes[0] != '{')) {
        throw new ProblemException(
            "A row gives its %s both whole and as fields. One of the two must be NULL."
                .formatted(isKey ? "key" : "value"));
      }
      return bytes;
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (JsonGenerator json = JSON.createGenerator(out)) {
      json.setPrettyPrinter(isKey && spacedKeys ? new Spaced() : null);
      writeObject(json, part, row, isKey);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  private void writeObject(
      JsonGenerator json, Place object, List<@Nullable Object> row, boolean isKey)
      throws IOException {
    json.writeStartObject();
    for (Map.Entry<String, Place> field : object.fields.entrySet()) {
      Place place = field.getValue();
      Object own = place.value(row);
      boolean nested = !place.fields.isEmpty() && place.hasFields(row);
      if (own != null && nested) {
        throw new ProblemException(
            "A row gives `%s` both a value and fields. One of the two must be NULL."
                .formatted(field.getKey()));
      } else if (nested) {
        json.writeFieldName(field.getKey());
        writeObject(json, place, row, isKey);
      } else if (own != null || !isKey) {
        json.writeFieldName(field.getKey());
        speller.write(json, own, place.own == null ? Set.of() : place.own.habits(), isKey);
      }
    }
    json.writeEndObject();
  }
}
