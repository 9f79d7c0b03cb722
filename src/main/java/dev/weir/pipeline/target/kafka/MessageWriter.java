package dev.weir.pipeline.target.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.weir.pipeline.format.learn.MessagePart;
import dev.weir.pipeline.table.Field;
import dev.weir.pipeline.table.TableSchema;
import dev.weir.problem.ProblemException;
import dev.weir.result.ValueText;
import dev.weir.schema.TableColumn.Origin;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.conversion.DataStructureConverter;
import org.apache.flink.table.data.conversion.DataStructureConverters;
import org.apache.flink.table.types.utils.TypeConversions;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Writes rows of one schema as the keys and values from which a catalog reads them back. */
final class MessageWriter {
  private static final JsonFactory JSON =
      new JsonFactoryBuilder().enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8).build();
  private static final ValueText TEXT = new ValueText(ZoneOffset.UTC);

  private record Column(
      MessagePart part,
      RowData.FieldGetter getter,
      DataStructureConverter<Object, Object> converter) {
    @Nullable Object of(RowData row) {
      return converter.toExternalOrNull(getter.getFieldOrNull(row));
    }
  }

  private final Map<Origin, List<Column>> columns = new EnumMap<>(Origin.class);

  MessageWriter(TableSchema schema) {
    Set<String> fields = new HashSet<>();
    for (int at = 0; at < schema.fields().size(); at++) {
      Field field = schema.fields().get(at);
      MessagePart part = MessagePart.of(schema, field.name());
      if (part.origin() == Origin.VALUE && !fields.add(part.field())) {
        throw new ProblemException(
            "Without their prefix, two columns would both be the field `"
                + part.field()
                + "`. Give the added one another name.");
      }
      var converter =
          DataStructureConverters.getConverter(TypeConversions.fromLogicalToDataType(field.type()));
      converter.open(getClass().getClassLoader());
      columns
          .computeIfAbsent(part.origin(), first -> new ArrayList<>())
          .add(new Column(part, RowData.createFieldGetter(field.type().copy(true), at), converter));
    }
  }

  byte @Nullable [] key(RowData row) {
    Object raw = single(Origin.RAW_KEY, row);
    if (raw != null) {
      return raw instanceof byte[] bytes ? bytes : raw.toString().getBytes(UTF_8);
    }
    List<Column> present =
        of(Origin.KEY).stream()
            .filter(column -> column.getter().getFieldOrNull(row) != null)
            .toList();
    return present.isEmpty() ? null : object(present, row, true);
  }

  /** Null, a tombstone, for a delete. */
  byte @Nullable [] value(RowData row) {
    return row.getRowKind() == RowKind.DELETE ? null : object(of(Origin.VALUE), row, false);
  }

  int partition(RowData row) {
    return single(Origin.PARTITION, row) instanceof Integer partition ? partition : 0;
  }

  @Nullable Long timestamp(RowData row) {
    return single(Origin.TIMESTAMP, row) instanceof Instant time && time.toEpochMilli() >= 0
        ? Long.valueOf(time.toEpochMilli())
        : null;
  }

  private List<Column> of(Origin origin) {
    return columns.getOrDefault(origin, List.of());
  }

  private @Nullable Object single(Origin origin, RowData row) {
    return of(origin).isEmpty() ? null : of(origin).get(0).of(row);
  }

  private static byte[] object(List<Column> fields, RowData row, boolean isKey) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (JsonGenerator json = JSON.createGenerator(out)) {
      json.writeStartObject();
      for (Column column : fields) {
        Object value = column.of(row);
        json.writeFieldName(column.part().field());
        if (column.part().isJson() && value instanceof String nested) {
          json.writeRawValue(nested);
        } else if (isKey && value instanceof Number number && ValueText.isFinite(number)) {
          // A key must not change when its column widens from 1 to 1.0.
          json.writeNumber(
              new BigDecimal(ValueText.ofNumber(number)).stripTrailingZeros().toPlainString());
        } else {
          write(json, value);
        }
      }
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  private static void write(JsonGenerator json, @Nullable Object value) throws IOException {
    if (value == null) {
      json.writeNull();
    } else if (value instanceof Number number) {
      json.writeNumber(ValueText.ofNumber(number));
    } else if (value instanceof Boolean truth) {
      json.writeBoolean(truth);
    } else if (value instanceof byte[] bytes) {
      json.writeBinary(bytes);
    } else if (value instanceof Row nested) {
      Map<String, @Nullable Object> fields = new LinkedHashMap<>();
      requireNonNull(nested.getFieldNames(true))
          .forEach(name -> fields.put(name, nested.getField(name)));
      write(json, fields);
    } else if (value instanceof Map<?, ?> map) {
      json.writeStartObject();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        json.writeFieldName(entry.getKey() == null ? "null" : TEXT.of(entry.getKey()));
        write(json, entry.getValue());
      }
      json.writeEndObject();
    } else if (value.getClass().isArray()) {
      json.writeStartArray();
      for (int i = 0; i < Array.getLength(value); i++) {
        write(json, Array.get(value, i));
      }
      json.writeEndArray();
    } else {
      json.writeString(value instanceof Instant ? value.toString() : TEXT.of(value));
    }
  }
}
