package dev.weir.pipeline.feed.kafka;

import dev.weir.connector.kafka.client.Batch;
import dev.weir.pipeline.feed.Entry;
import dev.weir.pipeline.table.TableId;
import dev.weir.schema.Message;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.kafka.clients.consumer.ConsumerRecord;

record KafkaEntry(
    TableId stream, ConsumerRecord<ByteBuffer, ByteBuffer> record, List<KafkaMetadata> columns)
    implements Entry {
  @Override
  public Message message() {
    return Batch.message(record);
  }

  @Override
  public RowData metadata() {
    GenericRowData row = new GenericRowData(columns.size());
    for (int i = 0; i < columns.size(); i++) {
      row.setField(i, columns.get(i).read(record));
    }
    return row;
  }

  @Override
  public Map<String, Object> position() {
    Map<String, Object> position = new LinkedHashMap<>();
    position.put("topic", record.topic());
    position.put("partition", record.partition());
    position.put("offset", record.offset());
    return position;
  }
}
