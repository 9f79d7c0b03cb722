package dev.weir.connector.kafka.client;

import dev.weir.schema.Message;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Consecutive messages of one partition; there may be none.
 *
 * @param advanced how many offsets the read moved on, gaps included
 * @param rest what is left of the partition's range
 */
public record Batch(
    TopicInfo topic,
    List<ConsumerRecord<ByteBuffer, ByteBuffer>> records,
    long advanced,
    PartitionRange rest) {

  public int partition() {
    return rest.partition();
  }

  public static Message message(ConsumerRecord<ByteBuffer, ByteBuffer> record) {
    return new Message(
        record.partition(), record.offset(), record.timestamp(), record.key(), record.value());
  }
}
