package dev.weir.pipeline.feed.kafka;

import dev.weir.connector.kafka.client.PartitionRange;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * The stored texts of Kafka's shards and positions. A shard is {@code topic/partition}. A position
 * is an offset, followed by {@code +} if it only means "the oldest there is".
 */
final class Places {
  private static final String OR_LATER = "+";

  private Places() {}

  static String shard(String topic, int partition) {
    return topic + "/" + partition;
  }

  static TopicPartition partition(String shard) {
    int slash = shard.lastIndexOf('/');
    return new TopicPartition(
        shard.substring(0, slash), Integer.parseInt(shard.substring(slash + 1)));
  }

  static String start(PartitionRange range) {
    return range.start() + (range.fromEarliest() ? OR_LATER : "");
  }

  static @Nullable String end(PartitionRange range) {
    return range.end() == PartitionRange.ENDLESS ? null : String.valueOf(range.end());
  }

  static long offset(String position) {
    return Long.parseLong(position.replace(OR_LATER, ""));
  }

  static PartitionRange range(int partition, String start, @Nullable String end) {
    return new PartitionRange(
        partition,
        offset(start),
        end == null ? PartitionRange.ENDLESS : offset(end),
        start.endsWith(OR_LATER));
  }
}
