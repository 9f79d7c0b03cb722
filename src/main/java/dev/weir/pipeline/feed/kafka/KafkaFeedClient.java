package dev.weir.pipeline.feed.kafka;

import dev.weir.connector.kafka.ScanOptions;
import dev.weir.connector.kafka.client.KafkaCluster;
import dev.weir.connector.kafka.client.PartitionRange;
import dev.weir.connector.kafka.client.Sampler;
import dev.weir.connector.kafka.client.TopicInfo;
import dev.weir.pipeline.feed.Entry;
import dev.weir.pipeline.feed.FeedClient;
import dev.weir.pipeline.feed.Shard;
import dev.weir.pipeline.table.TableId;
import dev.weir.problem.Notices;
import dev.weir.problem.ProblemException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

final class KafkaFeedClient implements FeedClient {
  /** However many partitions a topic has, its sample stays quick to read. */
  private static final int MAX_SAMPLE = 100_000;

  private final KafkaFeed feed;
  private final KafkaCluster cluster;

  KafkaFeedClient(KafkaFeed feed) {
    this.feed = feed;
    this.cluster = feed.cluster();
  }

  @Override
  public String identity() {
    return "kafka:" + cluster.id();
  }

  @Override
  public Map<String, String> streams() {
    return topics().stream().collect(Collectors.toMap(TopicInfo::name, TopicInfo::id));
  }

  @Override
  public List<Shard> shards() {
    List<Shard> shards = new ArrayList<>();
    for (TopicInfo topic : topics()) {
      List<PartitionRange> whole = cluster.ranges(topic);
      for (PartitionRange range : feed.scan().ranges(cluster, topic, whole, true)) {
        shards.add(
            new Shard(
                topic.name(),
                Places.shard(topic, range.partition()),
                Places.start(whole.get(range.partition())),
                Places.start(range),
                Places.end(range)));
      }
    }
    return shards;
  }

  @Override
  public List<Entry> sample() {
    List<Entry> sample = new ArrayList<>();
    for (TopicInfo topic : topics()) {
      int limit =
          (int) Math.min(MAX_SAMPLE, (long) feed.option(KafkaFeed.SAMPLE) * topic.partitions());
      TableId stream = TableId.of(topic.name());
      Sampler.records(cluster, topic, cluster.ranges(topic), limit)
          .forEach(record -> sample.add(new KafkaEntry(stream, record, feed.metadataColumns())));
    }
    return sample;
  }

  @Override
  public void checkStart() {
    feed.group()
        .filter(group -> feed.option(KafkaFeed.CHECK_GROUP) && cluster.groups().contains(group))
        .ifPresent(
            group -> {
              throw new ProblemException(
                  "Consumer group '%s' already exists, and '%s' is on. Choose another group."
                      .formatted(group, KafkaFeed.CHECK_GROUP.key()));
            });
    if (feed.startsAtGroup()) {
      long passed =
          shards().stream()
              .mapToLong(shard -> Places.offset(shard.start()) - Places.offset(shard.earliest()))
              .sum();
      if (passed > 0) {
        Notices.post(
            String.format(
                Locale.ROOT,
                "Group '%s' stands past about %,d of the messages. To land those too, set '%s' to earliest-offset and restart.",
                feed.group().orElseThrow(),
                passed,
                ScanOptions.START.key()));
      }
    }
  }

  private List<TopicInfo> topics() {
    return feed.topics().names(cluster).stream().map(cluster::describe).toList();
  }

  @Override
  public void close() {
    cluster.close();
  }
}
