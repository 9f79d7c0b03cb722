package dev.weir.connector.kafka.client;

import dev.weir.problem.ProblemException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;

/**
 * Reads ranges of one topic's committed messages. Every read in Weir goes through here. For one
 * thread, except {@link #wakeUp}.
 */
public final class TopicReader implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(100);

  /** Whatever the user's properties say, looking changes nothing and skips nothing. */
  private static final Map<String, String> FORCED =
      Map.of(
          ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, "false",
          ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, "false",
          ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed",
          ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");

  /** How much to ask the broker for at a time. */
  public enum Pace {
    /** A few messages, soon. */
    PEEK(64 << 10, 500, 10),
    /** Many messages, fast. */
    SCAN(1 << 20, 10_000, 10),
    /** New messages, without busy polling. */
    FOLLOW(1 << 20, 10_000, 200);

    private final int partitionBytes;
    private final int records;
    private final int waitMillis;

    Pace(int partitionBytes, int records, int waitMillis) {
      this.partitionBytes = partitionBytes;
      this.records = records;
      this.waitMillis = waitMillis;
    }
  }

  private final KafkaCluster cluster;
  private final TopicInfo topic;
  private final Consumer<ByteBuffer, ByteBuffer> consumer;
  private final SilenceWatch watch;
  private final Map<Integer, PartitionRange> unread = new TreeMap<>();
  private final List<Batch> emptyRanges = new ArrayList<>();

  public TopicReader(KafkaCluster cluster, TopicInfo topic, Pace pace) {
    this.cluster = cluster;
    this.topic = topic;
    this.watch = new SilenceWatch(cluster, topic);
    Map<String, Object> config = new HashMap<>();
    config.put(ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, pace.partitionBytes);
    config.put(ConsumerConfig.FETCH_MAX_BYTES_CONFIG, pace.partitionBytes * 16);
    config.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, pace.records);
    config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, pace.waitMillis);
    config.put(ConsumerConfig.RECEIVE_BUFFER_CONFIG, -1);
    config.putAll(cluster.properties());
    config.putAll(FORCED);
    config.keySet().removeIf(name -> name.startsWith("group."));
    try {
      consumer =
          new KafkaConsumer<>(config, new ByteBufferDeserializer(), new ByteBufferDeserializer());
    } catch (KafkaException e) {
      throw explain(e);
    }
  }

  /** Starts on these ranges; one replaces any earlier range of its partition. */
  public void add(Collection<PartitionRange> ranges) {
    for (PartitionRange range : ranges) {
      unread.remove(range.partition());
      if (range.isEmpty()) {
        emptyRanges.add(new Batch(List.of(), 0, range));
      } else {
        unread.put(range.partition(), range);
      }
    }
    List<TopicPartition> assigned = unread.values().stream().map(this::partitionOf).toList();
    consumer.assign(assigned);
    consumer.resume(assigned);
    for (PartitionRange range : ranges) {
      if (!range.isEmpty()) {
        consumer.seek(partitionOf(range), range.start());
      }
    }
  }

  /** Gives up the rest of a partition's range. */
  public void drop(int partition) {
    PartitionRange range = unread.remove(partition);
    if (range != null) {
      consumer.pause(List.of(partitionOf(range)));
    }
  }

  public boolean isDone() {
    return unread.isEmpty() && emptyRanges.isEmpty();
  }

  /**
   * Waits a tenth of a second at most. Each range ends with a batch whose rest is empty. That
   * follows the consumer's position, since the last offsets may hold no message.
   */
  public List<Batch> poll() {
    List<Batch> batches = new ArrayList<>(emptyRanges);
    emptyRanges.clear();
    if (!batches.isEmpty() || unread.isEmpty()) {
      return batches;
    }
    long began = System.nanoTime();
    try {
      ConsumerRecords<ByteBuffer, ByteBuffer> records = consumer.poll(POLL);
      records
          .nextOffsets()
          .forEach(
              (partition, next) -> {
                PartitionRange range = unread.get(partition.partition());
                if (range != null && next.offset() > range.start()) {
                  batches.add(advance(range, records.records(partition), next.offset()));
                }
              });
    } catch (OffsetOutOfRangeException e) {
      followRetention(e);
    } catch (WakeupException e) {
      return batches;
    } catch (InterruptException e) {
      throw new CancellationException();
    } catch (KafkaException e) {
      throw explain(e);
    }
    if (batches.isEmpty()) {
      watch.waited(
          Duration.ofNanos(System.nanoTime() - began),
          unread.values().stream().anyMatch(range -> range.end() != PartitionRange.ENDLESS));
    } else {
      watch.heard();
    }
    return batches;
  }

  private Batch advance(
      PartitionRange range, List<ConsumerRecord<ByteBuffer, ByteBuffer>> records, long next) {
    int count = records.size();
    while (count > 0 && records.get(count - 1).offset() >= range.end()) {
      count--;
    }
    PartitionRange rest = range.within(Math.min(next, range.end()), range.end());
    if (rest.isEmpty()) {
      drop(range.partition());
    } else {
      unread.put(range.partition(), rest);
    }
    return new Batch(records.subList(0, count), rest.start() - range.start(), rest);
  }

  /** Retention may move the start of a read that has not begun, but must not tear a hole in one. */
  private void followRetention(OffsetOutOfRangeException e) {
    List<PartitionRange> now = cluster.ranges(cluster.describe(topic.name()));
    List<PartitionRange> moved = new ArrayList<>();
    e.offsetOutOfRangePartitions()
        .forEach(
            (partition, offset) -> {
              int number = partition.partition();
              PartitionRange range = unread.get(number);
              long earliest = number < now.size() ? now.get(number).start() : 0;
              if (range == null) {
                return;
              } else if (!range.fromEarliest() || earliest <= offset) {
                throw new ProblemException(
                    ("Offset %d of partition %d is no longer in topic '%s': messages were deleted"
                            + " before they could be read, so the result would be incomplete.")
                        .formatted(offset, number, topic.name()),
                    e);
              }
              moved.add(new PartitionRange(number, earliest, range.end(), true));
            });
    add(moved);
  }

  private TopicPartition partitionOf(PartitionRange range) {
    return new TopicPartition(topic.name(), range.partition());
  }

  private ProblemException explain(KafkaException failure) {
    return KafkaFaults.explain(cluster.properties(), "read topic '" + topic.name() + "'", failure);
  }

  /** Makes a waiting {@link #poll} return at once. */
  public void wakeUp() {
    consumer.wakeup();
  }

  @Override
  public void close() {
    // An interrupted consumer would throw half-way through closing.
    boolean interrupted = Thread.interrupted();
    try {
      consumer.close(CloseOptions.timeout(Duration.ZERO));
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
