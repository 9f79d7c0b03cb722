package dev.weir.catalog.messages;

import dev.weir.connector.kafka.Topic;
import dev.weir.connector.kafka.client.PartitionRange;
import dev.weir.problem.ProblemException;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * Which of a topic's messages to show, and from which end.
 *
 * @param fromTime the earliest timestamp, included
 * @param untilTime the latest timestamp, included
 */
public record MessageQuery(
    boolean newestFirst,
    OptionalInt partition,
    long fromOffset,
    long fromTime,
    long untilTime,
    Search search) {

  public static final MessageQuery NEWEST = everything(true);
  public static final MessageQuery OLDEST = everything(false);

  private static MessageQuery everything(boolean newestFirst) {
    return new MessageQuery(
        newestFirst, OptionalInt.empty(), 0, Long.MIN_VALUE, Long.MAX_VALUE, Search.NONE);
  }

  public MessageQuery inPartition(int number) {
    return new MessageQuery(
        newestFirst, OptionalInt.of(number), fromOffset, fromTime, untilTime, search);
  }

  public MessageQuery startingAt(long offset) {
    return new MessageQuery(newestFirst, partition, offset, fromTime, untilTime, search);
  }

  public MessageQuery between(long from, long until) {
    return new MessageQuery(newestFirst, partition, fromOffset, from, until, search);
  }

  public MessageQuery matching(Search wanted) {
    return new MessageQuery(newestFirst, partition, fromOffset, fromTime, untilTime, wanted);
  }

  /** Whether some of the messages that are read will be passed over. */
  public boolean filters() {
    return !search.isEmpty() || fromTime != Long.MIN_VALUE || untilTime != Long.MAX_VALUE;
  }

  boolean covers(int number) {
    return partition.orElse(number) == number;
  }

  /** A latest time never shortens a range, because timestamps need not rise with offsets. */
  List<PartitionRange> ranges(Topic topic) {
    int partitions = topic.info().partitions();
    if (partition.isPresent() && partition.getAsInt() >= partitions) {
      throw new ProblemException(
          "Topic '%s' has no partition %d: its last is %d."
              .formatted(topic.info().name(), partition.getAsInt(), partitions - 1));
    }
    List<PartitionRange> ranges =
        topic.ranges().stream()
            .filter(range -> covers(range.partition()))
            .map(range -> range.within(fromOffset, range.end()))
            .toList();
    if (fromTime <= 0) {
      return ranges;
    }
    Map<Integer, Long> starts = topic.cluster().offsetsAt(topic.info(), fromTime);
    return ranges.stream()
        .map(r -> r.within(starts.getOrDefault(r.partition(), r.end()), r.end()))
        .toList();
  }
}
