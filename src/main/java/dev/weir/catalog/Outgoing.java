package dev.weir.catalog;

import dev.weir.connection.Connection;
import dev.weir.connector.kafka.KafkaCatalogOptions;
import dev.weir.connector.kafka.Topic;
import dev.weir.connector.kafka.client.TopicInfo;
import dev.weir.connector.kafka.client.TopicProducer;
import dev.weir.problem.ProblemException;
import dev.weir.result.TopicWrite;
import dev.weir.schema.Position;
import java.util.List;
import java.util.concurrent.CompletionException;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** One message, ready to be sent, and bound to the cluster that the user is asked about. */
public final class Outgoing {
  private final TopicHandle handle;
  private final Connection connection;
  private final ProducerRecord<byte[], byte[]> record;

  /**
   * Refuses a read-only connection, and a topic or partition that does not exist.
   *
   * @param partition null to go by the key, as the topic's producers do
   * @param value null for a tombstone
   */
  public Outgoing(
      TopicHandle handle,
      @Nullable Integer partition,
      byte @Nullable [] key,
      byte @Nullable [] value,
      List<Header> headers) {
    this.handle = handle;
    connection = handle.connection();
    connection.requireWritable();
    Topic now = handle.now();
    TopicInfo topic = now.info();
    Integer chosen = null;
    if (partition != null) {
      chosen = topic.requirePartition(partition);
    } else if (key != null) {
      chosen = now.keyPlacement().partitionOf(key, topic.partitions());
    }
    record = new ProducerRecord<>(topic.name(), chosen, key, value, headers);
  }

  public TopicWrite destination() {
    return destination(connection, record.topic());
  }

  public static TopicWrite destination(Connection connection, String topic) {
    return new TopicWrite(
        topic,
        connection.name(),
        connection.options().getOrDefault(KafkaCatalogOptions.BOOTSTRAP_SERVERS.key(), ""));
  }

  /** Its partition is null where any will do. Do not change its bytes. */
  public ProducerRecord<byte[], byte[]> record() {
    return record;
  }

  /** Returns once the broker has stored it. */
  public Position send() {
    Connection now = handle.connection();
    now.requireWritable();
    if (!now.options().equals(connection.options())) {
      throw new ProblemException(
          "Connection `" + now.name() + "` has just been changed, so nothing was sent.");
    }
    try (TopicProducer producer = new TopicProducer(handle.now().cluster(), record.topic())) {
      try {
        RecordMetadata stored = producer.send(record).join();
        return new Position(stored.partition(), stored.offset());
      } catch (CompletionException e) {
        throw producer.explain(e);
      }
    }
  }
}
