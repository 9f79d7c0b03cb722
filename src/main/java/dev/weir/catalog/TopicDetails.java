package dev.weir.catalog;

import dev.weir.connector.kafka.Topic;
import dev.weir.connector.kafka.client.KafkaCluster;
import dev.weir.connector.kafka.client.PartitionRange;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartitionInfo;

/**
 * A topic's partitions and settings.
 *
 * @param id empty if the cluster gives topics none
 * @param config absent where the account may not read it
 */
public record TopicDetails(
    String id, List<Partition> partitions, Optional<Map<String, String>> config) {

  /**
   * One partition, with its brokers by id.
   *
   * @param end the offset after the last committed message
   */
  public record Partition(
      int number,
      long start,
      long end,
      OptionalInt leader,
      List<Integer> replicas,
      List<Integer> inSync) {}

  public static TopicDetails of(Topic topic) {
    KafkaCluster cluster = topic.cluster();
    String name = topic.info().name();
    var described = cluster.admin().describeTopics(List.of(name)).allTopicNames();
    List<TopicPartitionInfo> brokers =
        Objects.requireNonNull(cluster.await("see topic '" + name + "'", described).get(name))
            .partitions();
    return new TopicDetails(
        topic.info().hasId() ? topic.info().id() : "",
        topic.ranges().stream()
            .map(range -> partition(range, brokers.get(range.partition())))
            .toList(),
        topic.config());
  }

  /** An upper bound on the number of messages: compaction and transactions leave gaps. */
  public long offsetSpan() {
    return partitions.stream().mapToLong(partition -> partition.end - partition.start).sum();
  }

  private static Partition partition(PartitionRange range, TopicPartitionInfo brokers) {
    Node leader = brokers.leader();
    return new Partition(
        range.partition(),
        range.start(),
        range.end(),
        leader == null || leader.id() < 0 ? OptionalInt.empty() : OptionalInt.of(leader.id()),
        brokers.replicas().stream().map(Node::id).toList(),
        brokers.isr().stream().map(Node::id).toList());
  }
}
