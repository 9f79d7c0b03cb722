package dev.weir.catalog.messages;

import dev.weir.connector.kafka.client.Batch;
import dev.weir.connector.kafka.client.PartitionRange;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * One partition's part of a listing. It is read in windows that move away from the starting end,
 * and that widen while they come up short, because offsets have gaps and matches may be rare.
 */
final class Lane {
  private static final int GROWTH = 8;

  /** A window that held this many messages is wide enough: wider ones would delay results. */
  private static final int ENOUGH_READ = 100_000;

  private final boolean newestFirst;
  private final Deque<StoredMessage> ready = new ArrayDeque<>();
  private PartitionRange unread;
  private long width;

  /** The timestamp of the furthest message that was looked at. */
  private long frontier;

  Lane(PartitionRange range, boolean newestFirst, long width) {
    this.unread = range;
    this.newestFirst = newestFirst;
    this.width = width;
    frontier = newestFirst ? Long.MAX_VALUE : Long.MIN_VALUE;
  }

  int partition() {
    return unread.partition();
  }

  long unreadSpan() {
    return unread.span();
  }

  int readyCount() {
    return ready.size();
  }

  boolean isDone() {
    return ready.isEmpty() && unread.isEmpty();
  }

  /** Lower comes first: the next message's time or, while none is ready, the frontier's. */
  long rank() {
    long time = ready.isEmpty() ? frontier : ready.getFirst().timestamp();
    return newestFirst ? ~time : time;
  }

  StoredMessage take() {
    return ready.removeFirst();
  }

  Window nextWindow(int capacity) {
    long span = Math.min(width, unread.span());
    return new Window(
        newestFirst
            ? unread.within(unread.end() - span, unread.end())
            : unread.within(unread.start(), unread.start() + span),
        capacity);
  }

  /** A stretch being read. Its lane changes only when it is complete, so a stop loses nothing. */
  final class Window {
    private final PartitionRange range;
    private final int capacity;
    private final Deque<StoredMessage> kept = new ArrayDeque<>();
    private long read;
    private long furthestTime = frontier;

    private Window(PartitionRange range, int capacity) {
      this.range = range;
      this.capacity = capacity;
    }

    PartitionRange range() {
      return range;
    }

    /** Takes the next messages, and returns whether the window is now complete. */
    boolean offer(Batch batch, Selector selector) {
      for (ConsumerRecord<ByteBuffer, ByteBuffer> record : batch.records()) {
        if (read++ == 0 || !newestFirst) {
          furthestTime = record.timestamp();
        }
        StoredMessage selected = selector.select(record);
        if (selected != null) {
          kept.addLast(selected);
          if (kept.size() > capacity) {
            kept.removeFirst();
          } else if (kept.size() == capacity && !newestFirst) {
            return true;
          }
        }
      }
      return batch.rest().isEmpty();
    }

    void commit() {
      long before = unread.span();
      boolean full = kept.size() == capacity;
      if (newestFirst) {
        long end = full ? kept.getFirst().position().offset() : range.start();
        unread = unread.within(unread.start(), end);
        kept.descendingIterator().forEachRemaining(ready::addLast);
      } else {
        long start = full ? kept.getLast().position().offset() + 1 : range.end();
        unread = unread.within(start, unread.end());
        ready.addAll(kept);
      }
      frontier = full ? ready.getLast().timestamp() : furthestTime;
      long moved = before - unread.span();
      width = full ? moved : read < ENOUGH_READ ? Math.min(width, moved) * GROWTH : width;
    }
  }
}
