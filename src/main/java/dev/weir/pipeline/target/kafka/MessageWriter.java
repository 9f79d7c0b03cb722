package dev.weir.pipeline.target.kafka;

import dev.weir.connector.kafka.sink.MessageField;
import dev.weir.connector.kafka.sink.RowEncoder;
import dev.weir.pipeline.format.learn.MessagePart;
import dev.weir.pipeline.table.Field;
import dev.weir.pipeline.table.TableSchema;
import dev.weir.result.RowValues;
import dev.weir.schema.TableColumn.Origin;
import dev.weir.schema.Trait;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntSupplier;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.RowKind;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Writes rows of one schema as the messages from which a catalog reads them back. */
final class MessageWriter {
  private final Map<Origin, Integer> metadata = new EnumMap<>(Origin.class);
  private final RowValues values;
  private final RowEncoder encoder;

  MessageWriter(TableSchema schema) {
    List<MessageField> fields = new ArrayList<>();
    for (int at = 0; at < schema.fields().size(); at++) {
      MessagePart part = MessagePart.of(schema, schema.fields().get(at).name());
      switch (part.origin()) {
        case KEY, VALUE ->
            fields.add(
                new MessageField(
                    at,
                    part.origin(),
                    List.of(part.field()),
                    part.isJson() ? Set.of(Trait.OBJECT, Trait.ARRAY) : Set.of()));
        case RAW_KEY -> fields.add(new MessageField(at, part.origin(), List.of(), Set.of()));
        default -> metadata.putIfAbsent(part.origin(), at);
      }
    }
    values =
        new RowValues(
            schema.fields().stream().map(Field::type).toList(), getClass().getClassLoader());
    encoder = new RowEncoder(fields, false, ZoneOffset.UTC);
  }

  /** A delete becomes a tombstone. */
  ProducerRecord<byte[], byte[]> message(RowData data, String topic, IntSupplier partitions) {
    List<@Nullable Object> row = values.of(data);
    byte[] key = encoder.key(row);
    int source = metadata(Origin.PARTITION, row) instanceof Integer partition ? partition : 0;
    return new ProducerRecord<>(
        topic,
        // Messages with no key keep their order by staying together.
        key == null ? Integer.valueOf(source % partitions.getAsInt()) : null,
        metadata(Origin.TIMESTAMP, row) instanceof Instant time && time.toEpochMilli() >= 0
            ? Long.valueOf(time.toEpochMilli())
            : null,
        key,
        data.getRowKind() == RowKind.DELETE ? null : encoder.value(row));
  }

  private @Nullable Object metadata(Origin origin, List<@Nullable Object> row) {
    Integer position = metadata.get(origin);
    return position == null ? null : row.get(position);
  }
}
