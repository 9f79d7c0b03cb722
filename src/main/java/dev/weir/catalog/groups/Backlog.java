package dev.weir.catalog.groups;

import dev.weir.connector.kafka.Topic;
import dev.weir.connector.kafka.client.Batch;
import dev.weir.connector.kafka.client.Pace;
import dev.weir.connector.kafka.client.PartitionRange;
import dev.weir.connector.kafka.client.TopicReader;
import dev.weir.problem.Cancellation;
import dev.weir.problem.ProblemException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.common.errors.AuthorizationException;
import org.slf4j.LoggerFactory;

/**
 * Which offsets near the end of each partition hold a committed message. A transaction's marker, an
 * aborted message and a compacted one each take an offset, so by offsets alone a group that has
 * read everything can seem to lag for ever.
 */
final class Backlog {
  /** A lag of more offsets than this is not counted. */
  static final int WINDOW = 1000;

  private static final long BYTES_PER_LOOK = 4 << 20;
  private static final Duration TIME_PER_LOOK = Duration.ofSeconds(2);

  /** Compaction may since have taken messages away. */
  private static final Duration TRUSTED_FOR = Duration.ofMinutes(1);

  /** The offsets of the messages from one offset until another. */
  private static final class Stretch {
    final NavigableSet<Long> messages = new TreeSet<>();
    final Instant begun = Instant.now();
    long from;
    long until;

    Stretch(long from) {
      this.from = from;
      this.until = from;
    }
  }

  private final Map<Integer, Stretch> stretches = new HashMap<>();
  private boolean forbidden;

  /** Reads what it has not yet seen of these ranges, as far as a small budget allows. */
  void read(Topic topic, List<PartitionRange> wanted, Cancellation cancellation) {
    List<PartitionRange> unread = new ArrayList<>();
    for (PartitionRange range : wanted) {
      Stretch known = stretches.get(range.partition());
      if (known == null
          || range.start() < known.from
          || range.start() > known.until
          || range.end() < known.until
          || known.begun.plus(TRUSTED_FOR).isBefore(Instant.now())) {
        known = new Stretch(range.start());
        stretches.put(range.partition(), known);
      }
      known.from = range.start();
      known.messages.headSet(known.from).clear();
      if (known.until < range.end()) {
        unread.add(new PartitionRange(range.partition(), known.until, range.end(), true));
      }
    }
    if (unread.isEmpty() || forbidden) {
      return;
    }
    try {
      fetch(topic, unread, cancellation);
    } catch (ProblemException e) {
      // The lag is then given in offsets, and says so.
      forbidden = ExceptionUtils.indexOfType(e, AuthorizationException.class) >= 0;
      LoggerFactory.getLogger(Backlog.class).info("Cannot count the messages of a lag", e);
    }
  }

  private void fetch(Topic topic, List<PartitionRange> unread, Cancellation cancellation) {
    Instant deadline = Instant.now().plus(TIME_PER_LOOK);
    long bytes = 0;
    try (var reader = new TopicReader(topic.cluster(), topic.info(), Pace.PEEK)) {
      reader.add(unread);
      while (!reader.isDone() && bytes < BYTES_PER_LOOK && Instant.now().isBefore(deadline)) {
        cancellation.throwIfCancelled();
        for (Batch batch : reader.poll()) {
          Stretch stretch = Objects.requireNonNull(stretches.get(batch.partition()));
          for (var record : batch.records()) {
            stretch.messages.add(record.offset());
            bytes += Math.max(0, record.serializedValueSize());
          }
          stretch.until = batch.rest().start();
        }
      }
    }
  }

  Lag of(PartitionRange unread) {
    Stretch known = stretches.get(unread.partition());
    if (unread.isEmpty()) {
      return Lag.NONE;
    } else if (known == null || unread.start() < known.from || unread.end() > known.until) {
      return new Lag(unread.span(), false);
    }
    return new Lag(known.messages.subSet(unread.start(), unread.end()).size(), true);
  }
}
