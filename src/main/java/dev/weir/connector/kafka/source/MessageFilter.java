package dev.weir.connector.kafka.source;

import dev.weir.connector.kafka.client.PartitionRange;
import dev.weir.schema.TableColumn.Origin;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;

/** The messages that a query may need: those inside any one of some boxes. */
public record MessageFilter(List<Box> boxes) implements Serializable {
  /** More boxes than this become the one box around them all. */
  private static final int MAX_BOXES = 64;

  public static final MessageFilter ALL =
      new MessageFilter(List.of(new Box(Span.ALL, Span.ALL, Span.ALL)));

  /** Both ends are included. */
  public record Span(long low, long high) implements Serializable {
    static final Span ALL = new Span(Long.MIN_VALUE, Long.MAX_VALUE);

    boolean holds(long value) {
      return value >= low && value <= high;
    }

    Span overlap(Span other) {
      return new Span(Math.max(low, other.low), Math.min(high, other.high));
    }

    Span around(Span other) {
      return new Span(Math.min(low, other.low), Math.max(high, other.high));
    }
  }

  /** Bounds on a message's partition, offset and timestamp. */
  public record Box(Span partitions, Span offsets, Span times) implements Serializable {
    boolean isEmpty() {
      return Stream.of(partitions, offsets, times).anyMatch(span -> span.low > span.high);
    }

    Box overlap(Box other) {
      return new Box(
          partitions.overlap(other.partitions),
          offsets.overlap(other.offsets),
          times.overlap(other.times));
    }

    Box around(Box other) {
      return new Box(
          partitions.around(other.partitions),
          offsets.around(other.offsets),
          times.around(other.times));
    }
  }

  /** Bounds on one of the three metadata columns. */
  public static MessageFilter between(Origin column, long low, long high) {
    Span span = new Span(low, high);
    return of(
        Stream.of(
            new Box(
                column == Origin.PARTITION ? span : Span.ALL,
                column == Origin.OFFSET ? span : Span.ALL,
                column == Origin.TIMESTAMP ? span : Span.ALL)));
  }

  public MessageFilter and(MessageFilter other) {
    return of(boxes.stream().flatMap(box -> other.boxes.stream().map(box::overlap)));
  }

  public MessageFilter or(MessageFilter other) {
    return equals(ALL) || other.equals(ALL)
        ? ALL
        : of(Stream.concat(boxes.stream(), other.boxes.stream()));
  }

  private static MessageFilter of(Stream<Box> candidates) {
    List<Box> boxes = candidates.filter(box -> !box.isEmpty()).distinct().toList();
    return new MessageFilter(
        boxes.size() <= MAX_BOXES ? boxes : boxes.stream().reduce(Box::around).stream().toList());
  }

  boolean passes(int partition, long offset, long timestamp) {
    for (Box box : boxes) {
      if (box.partitions.holds(partition)
          && box.offsets.holds(offset)
          && box.times.holds(timestamp)) {
        return true;
      }
    }
    return false;
  }

  /**
   * The part of a range that can hold such messages. A latest time never ends a read, because
   * timestamps need not rise with offsets.
   *
   * @param present the partition's end; a live read cannot seek past it
   * @param offsetAt gives the partition's first offset at or after a time
   */
  public Optional<PartitionRange> narrow(
      PartitionRange range, long present, LongUnaryOperator offsetAt) {
    return boxes.stream()
        .filter(box -> box.partitions.holds(range.partition()))
        .reduce(Box::around)
        .map(
            box -> {
              long byTime = box.times.low > 0 ? offsetAt.applyAsLong(box.times.low) : 0;
              long from = Math.min(present, Math.max(box.offsets.low, byTime));
              long last = box.offsets.high;
              return range.within(from, last == Long.MAX_VALUE ? last : last + 1);
            });
  }
}
