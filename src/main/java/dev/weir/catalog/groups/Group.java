package dev.weir.catalog.groups;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.kafka.common.GroupState;

/**
 * A consumer group, as far as it concerns one topic.
 *
 * @param members all of them, also those that read only other topics
 * @param partitions every partition of the topic, in order
 */
public record Group(
    String name, GroupState state, List<Member> members, List<Progress> partitions) {
  /** A consumer, with the partitions of this topic that it is assigned. */
  public record Member(String id, String client, String host, List<Integer> partitions) {}

  /**
   * Where the group stands in one partition.
   *
   * @param committed the next offset that it will read, if it has committed one
   * @param end the end of the committed messages
   * @param lag unknown without a commit or with one past the end, since the consumer's own
   *     auto.offset.reset then decides where it starts
   */
  public record Progress(
      int partition, OptionalLong committed, long start, long end, Optional<Lag> lag) {
    /** How many offsets retention deleted before the group came to them. */
    public long expired() {
      return Math.max(0, start - committed.orElse(start));
    }

    /** As after a topic was truncated. */
    public boolean isPastTheEnd() {
      return committed.isPresent() && lag.isEmpty();
    }
  }

  /** Over the partitions where it is known; nothing if the group has committed nowhere. */
  public Optional<Lag> lag() {
    return partitions.stream()
        .filter(progress -> progress.committed().isPresent())
        .flatMap(progress -> progress.lag().stream())
        .reduce(Lag::plus);
  }

  public long partitionsWithUnknownLag() {
    return partitions.stream().filter(progress -> progress.lag().isEmpty()).count();
  }

  public Optional<Member> readerOf(int partition) {
    return members.stream().filter(member -> member.partitions().contains(partition)).findFirst();
  }
}
