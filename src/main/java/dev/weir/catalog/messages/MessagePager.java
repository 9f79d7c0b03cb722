package dev.weir.catalog.messages;

import dev.weir.connector.kafka.Topic;
import dev.weir.connector.kafka.client.Pace;
import dev.weir.connector.kafka.client.PartitionRange;
import dev.weir.connector.registry.TopicFormats;
import dev.weir.problem.Cancellation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Lists the messages that a query selects, a page at a time, up to the topic's end as it stood at
 * the start. Each partition keeps its order; across partitions, timestamps decide.
 */
public final class MessagePager {
  private static final int MOST_READERS = 4;
  private static final int FIRST_SEARCH_WIDTH = 50_000;
  private static final Duration BETWEEN_REPORTS = Duration.ofMillis(100);

  /**
   * How far a listing has come.
   *
   * @param offsetsDone of {@code offsets}; neither is a count of messages, since offsets have gaps
   */
  public record Progress(long offsetsDone, long offsets) {
    public double fraction() {
      return offsets == 0 ? 1 : Math.min(1, (double) offsetsDone / offsets);
    }
  }

  private final Topic topic;
  private final MessageQuery query;
  private final int pageSize;
  private final List<Lane> lanes;
  private final long offsets;

  public MessagePager(Topic topic, MessageQuery query, int pageSize) {
    this.topic = topic;
    this.query = query;
    this.pageSize = pageSize;
    Selector unusedChecked = new Selector(query, TopicFormats.PLAIN, new Cancellation());
    List<PartitionRange> ranges = query.ranges(topic).stream().filter(r -> !r.isEmpty()).toList();
    int firstRead = query.search().isEmpty() ? pageSize * 3 / 2 : FIRST_SEARCH_WIDTH;
    int width = firstRead / Math.max(1, ranges.size()) + 2;
    lanes = ranges.stream().map(range -> new Lane(range, query.newestFirst(), width)).toList();
    offsets = ranges.stream().mapToLong(PartitionRange::span).sum();
  }

  public synchronized boolean hasMore() {
    return !lanes.stream().allMatch(Lane::isDone);
  }

  public synchronized Progress progress() {
    return new Progress(offsets - lanes.stream().mapToLong(Lane::unreadSpan).sum(), offsets);
  }

  /**
   * Hands out the next page, in pieces as they are found. A stop ends it early, and the next call
   * goes on from there.
   *
   * @param progress is called on any thread
   */
  public synchronized void next(
      Consumer<List<StoredMessage>> found, Consumer<Progress> progress, Cancellation stop) {
    int wanted = pageSize - handOut(pageSize, found, false);
    AtomicLong nextReport = new AtomicLong(System.nanoTime());
    try (WindowReaders readers = newReaders(stop)) {
      while (wanted > 0 && hasMore() && !stop.isCancelled()) {
        AtomicLong done = new AtomicLong(progress().offsetsDone());
        readers.read(
            lanes.stream()
                .filter(lane -> lane.unreadSpan() > 0)
                .filter(lane -> lane.readyCount() <= pageSize / lanes.size())
                .map(lane -> lane.nextWindow(pageSize))
                .toList(),
            advanced -> {
              long sum = done.addAndGet(advanced);
              if (System.nanoTime() - nextReport.get() >= 0) {
                nextReport.set(System.nanoTime() + BETWEEN_REPORTS.toNanos());
                progress.accept(new Progress(sum, offsets));
              }
            });
        // Whoever stops a search wants what it has found, even if that is out of order.
        wanted -= handOut(wanted, found, stop.isCancelled());
      }
    }
  }

  private WindowReaders newReaders(Cancellation stop) {
    if (!query.filters()) {
      return new WindowReaders(topic, query, Pace.PEEK, 1, stop);
    }
    int cores = Runtime.getRuntime().availableProcessors();
    return new WindowReaders(topic, query, Pace.SCAN, Math.min(cores, MOST_READERS), stop);
  }

  /** Stops at the first lane that has to read more before its turn can be told. */
  private int handOut(int limit, Consumer<List<StoredMessage>> found, boolean onlyReady) {
    Queue<Lane> turns =
        new PriorityQueue<>(Comparator.comparingLong(Lane::rank).thenComparingInt(Lane::partition));
    Predicate<Lane> takesPart = lane -> onlyReady ? lane.readyCount() > 0 : !lane.isDone();
    lanes.stream().filter(takesPart).forEach(turns::add);
    List<StoredMessage> messages = new ArrayList<>();
    while (messages.size() < limit && !turns.isEmpty() && turns.element().readyCount() > 0) {
      Lane lane = turns.remove();
      messages.add(lane.take());
      if (takesPart.test(lane)) {
        turns.add(lane);
      }
    }
    if (!messages.isEmpty()) {
      found.accept(messages);
    }
    return messages.size();
  }
}
