package dev.weir.connector.kafka.client;

import dev.weir.schema.Message;
import java.util.List;
import java.util.Objects;
import java.util.zip.CRC32;
import org.apache.kafka.clients.producer.internals.BuiltInPartitioner;

/**
 * How a producer gives a key its partition. Clients differ in this, and a key that is written to
 * another partition is out of order, and neither replaces nor deletes its older messages.
 */
public enum KeyPlacement {
  /** The default of Kafka's Java client. */
  MURMUR2,
  /**
   * CRC-32, the default of librdkafka, and so of kcat and of Confluent's Python, Go and .NET
   * clients.
   */
  CHECKSUM;

  /** How unlikely it must be that the keys lie as they do by chance. */
  private static final int LEAST_ODDS = 1_000;

  /** The Java client's, unless the sample rules that out and bears out the other. */
  public static KeyPlacement shownBy(List<Message> sample, int partitions) {
    List<Message> keyed = sample.stream().filter(Message::hasKey).toList();
    long keys = keyed.stream().map(Message::key).distinct().count();
    return Math.pow(partitions, (double) keys) >= LEAST_ODDS
            && CHECKSUM.explains(keyed, partitions)
            && !MURMUR2.explains(keyed, partitions)
        ? CHECKSUM
        : MURMUR2;
  }

  private boolean explains(List<Message> keyed, int partitions) {
    return keyed.stream()
        .allMatch(
            each ->
                each.partition()
                    == partitionOf(Message.bytes(Objects.requireNonNull(each.key())), partitions));
  }

  public int partitionOf(byte[] key, int partitions) {
    if (this == MURMUR2) {
      return BuiltInPartitioner.partitionForKey(key, partitions);
    }
    CRC32 sum = new CRC32();
    sum.update(key);
    return (int) (sum.getValue() % partitions);
  }
}
