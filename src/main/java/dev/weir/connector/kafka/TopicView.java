package dev.weir.connector.kafka;

import dev.weir.connector.kafka.client.KafkaCluster;
import dev.weir.connector.kafka.client.PartitionRange;
import dev.weir.connector.kafka.client.TopicInfo;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A topic's offsets and settings, each asked for once. Several tables may share one view. */
final class TopicView {
  final KafkaCluster cluster;
  final TopicInfo info;

  private @Nullable List<PartitionRange> ranges;
  private @Nullable Map<String, String> config;
  private boolean askedForConfig;

  TopicView(KafkaCluster cluster, TopicInfo info) {
    this.cluster = cluster;
    this.info = info;
  }

  synchronized List<PartitionRange> ranges() {
    if (ranges == null) {
      ranges = cluster.ranges(info);
    }
    return ranges;
  }

  synchronized Optional<Map<String, String>> config() {
    if (!askedForConfig) {
      config = cluster.config(info.name()).orElse(null);
      askedForConfig = true;
    }
    return Optional.ofNullable(config);
  }
}
