package dev.weir.engine;

import dev.weir.result.ResultRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Carries rows from a job's tasks to the statement's thread. A slow reader holds the job back. */
final class ResultChannel implements AutoCloseable {
  private static final Map<String, ResultChannel> OPEN = new ConcurrentHashMap<>();
  private static final int MAX_ROWS = 4_096;
  private static final long MAX_BYTES = 16L << 20;

  private final String id = UUID.randomUUID().toString();
  private final long limit;
  private List<ResultRow> rows = new ArrayList<>();
  private long bytes;
  private long accepted;
  private boolean ended;
  private volatile boolean updating;

  /** An insert-only result is complete at {@code limit} rows, whether or not its job has ended. */
  ResultChannel(long limit, boolean live) {
    updating = live;
    this.limit = limit;
    OPEN.put(id, this);
  }

  static ResultChannel find(String id) {
    ResultChannel channel = OPEN.get(id);
    if (channel == null) {
      throw new IllegalStateException("The statement that wanted this result has ended.");
    }
    return channel;
  }

  String id() {
    return id;
  }

  boolean isUpdating() {
    return updating;
  }

  void markInsertOnly() {
    updating = false;
  }

  synchronized void put(ResultRow row, long size) throws InterruptedException {
    while (!ended && (rows.size() >= MAX_ROWS || bytes >= MAX_BYTES)) {
      wait();
    }
    if (!ended) {
      rows.add(row);
      bytes += size;
      accepted++;
      if (rows.size() == MAX_ROWS / 4 || bytes >= MAX_BYTES || isSatisfied()) {
        notifyAll();
      }
    }
  }

  /** Waits until there are many rows, or no more will come, or the time is up. */
  @SuppressWarnings("WaitNotInLoop") // Waking early only makes the batch smaller.
  synchronized List<ResultRow> take(long waitMillis) throws InterruptedException {
    if (!ended && !isWorthTaking()) {
      wait(waitMillis);
    }
    List<ResultRow> taken = rows;
    rows = new ArrayList<>();
    bytes = 0;
    notifyAll();
    return taken;
  }

  private boolean isWorthTaking() {
    return rows.size() >= MAX_ROWS / 4 || bytes >= MAX_BYTES || isSatisfied();
  }

  synchronized boolean isSatisfied() {
    return !updating && accepted >= limit;
  }

  /** No row is accepted after this; those waiting can still be taken. */
  synchronized void end() {
    ended = true;
    notifyAll();
  }

  @Override
  public void close() {
    end();
    OPEN.remove(id);
  }
}
