package dev.weir.pipeline.target.kafka;

import dev.weir.pipeline.table.TableId;
import dev.weir.pipeline.target.TargetRow;
import dev.weir.pipeline.target.TargetTable;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Turns each row into a message of its table's topic. */
final class RowMessages implements KafkaRecordSerializationSchema<TargetRow> {
  private static final long serialVersionUID = 1;

  private record Prepared(TargetTable table, MessageWriter writer) {}

  private final Map<TableId, Prepared> prepared = new HashMap<>();

  @Override
  @SuppressWarnings("ReferenceEquality") // A table's instance stays until it changes.
  public ProducerRecord<byte[], byte[]> serialize(
      TargetRow row, KafkaSinkContext context, @Nullable Long timestamp) {
    TargetTable table = row.table();
    Prepared known = prepared.get(table.id());
    if (known == null || known.table() != table) {
      known = new Prepared(table, new MessageWriter(table.schema()));
      prepared.put(table.id(), known);
    }
    String topic = table.id().table();
    return known
        .writer()
        .message(row.row(), topic, () -> context.getPartitionsForTopic(topic).length);
  }
}
