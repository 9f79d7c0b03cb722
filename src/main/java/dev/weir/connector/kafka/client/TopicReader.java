package dev.weir.connector.kafka.client;

import java.util.Collection;
import java.util.List;

/** A {@link ClusterReader} of one topic. */
public final class TopicReader implements AutoCloseable {
  private final ClusterReader reader;
  private final TopicInfo topic;

  public TopicReader(KafkaCluster cluster, TopicInfo topic, Pace pace) {
    this.reader = new ClusterReader(cluster, pace);
    this.topic = topic;
  }

  public void add(Collection<PartitionRange> ranges) {
    reader.add(topic, ranges);
  }

  public void drop(int partition) {
    reader.drop(topic, partition);
  }

  public boolean isDone() {
    return reader.isDone();
  }

  public List<Batch> poll() {
    return reader.poll();
  }

  public void wakeUp() {
    reader.wakeUp();
  }

  @Override
  public void close() {
    reader.close();
  }
}
