package dev.weir.pipeline.feed.kafka;

import dev.weir.connector.kafka.client.PartitionRange;
import dev.weir.connector.kafka.client.TopicInfo;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * The stored texts of Kafka's shards and positions. A shard is {@code topic/topic id/partition}, so
 * a topic that is created again has new ones. A position is an offset, followed by {@code +} if it
 * only means "the oldest there is".
 */
final class Places {
  private static final String OR_LATER = "+";

  private Places() {}

  static String shard(TopicInfo topic, int partition) {
    return topic.name() + "/" + topic.id() + "/" + partition;
  }

  static TopicPartition partition(String shard) {
    return new TopicPartition(
        shard.substring(0, shard.indexOf('/')),
        Integer.parseInt(shard.substring(shard.lastIndexOf('/') + 1)));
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
