package dev.weir.pipeline.feed.sls;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.weir.pipeline.feed.Chunk;
import dev.weir.pipeline.feed.FeedReader;
import dev.weir.problem.ProblemException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.flink.util.ExecutorUtils;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads a task's shards side by side, each at most one request ahead of the task. */
final class SlsReader implements FeedReader {
  private static final Logger LOG = LoggerFactory.getLogger(SlsReader.class);
  private static final int THREADS = 4;
  private static final long POLL_MS = 200;
  private static final long IDLE_PAUSE_MS = 250;

  private final SlsFeed feed;
  private final Logstore logstore;
  private final ScheduledExecutorService requests =
      Executors.newScheduledThreadPool(THREADS, new ExecutorThreadFactory("sls-reader"));
  private final BlockingQueue<Arrival> arrivals = new LinkedBlockingQueue<>();

  /** Bounds the memory that logs take while the task is busy, however many shards it has. */
  private final Semaphore room = new Semaphore(2 * THREADS);

  private final Map<String, String> acknowledged = new ConcurrentHashMap<>();
  private final ExecutorService acknowledgements =
      Executors.newSingleThreadExecutor(new ExecutorThreadFactory("sls-consumer-group"));

  /** Runs on the task's thread. */
  private interface Arrival {
    void deliver(List<Chunk> chunks);
  }

  SlsReader(SlsFeed feed) {
    this.feed = feed;
    logstore = new Logstore(feed);
  }

  @Override
  public void add(String shard, String position, @Nullable String end) {
    schedule(new ShardReader(feed, logstore, shard, position, end), 0);
  }

  @Override
  public List<Chunk> poll() {
    List<Chunk> chunks = new ArrayList<>();
    try {
      Arrival arrival = arrivals.poll(POLL_MS, MILLISECONDS);
      if (arrival != null) {
        arrival.deliver(chunks);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return chunks;
  }

  private void schedule(ShardReader shard, long delayMs) {
    Future<?> unused = requests.schedule(() -> read(shard), delayMs, MILLISECONDS);
  }

  private void read(ShardReader shard) {
    try {
      room.acquire();
      Chunk chunk = shard.read();
      if (chunk == null) {
        room.release();
        schedule(shard, IDLE_PAUSE_MS);
        return;
      }
      arrivals.add(
          chunks -> {
            room.release();
            chunks.add(chunk);
            if (!chunk.drained()) {
              schedule(shard, 0);
            }
          });
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (RuntimeException | Error e) {
      arrivals.add(
          chunks -> {
            throw e;
          });
    }
  }

  /** The group only reports progress, so a failure to tell it stops nothing. */
  @Override
  public void acknowledge(Map<String, String> positions) {
    String group = feed.consumerGroup();
    if (group == null) {
      return;
    }
    positions.forEach(
        (shard, position) -> {
          if (!position.equals(acknowledged.put(shard, position))) {
            acknowledgements.execute(() -> save(group, shard));
          }
        });
  }

  private void save(String group, String shard) {
    try {
      logstore.saveCheckpoint(
          group, Integer.parseInt(shard), Cursor.parse(requireNonNull(acknowledged.get(shard))));
    } catch (ProblemException e) {
      LOG.warn("Consumer group {} was not told of shard {}: {}", group, shard, e.getMessage());
    }
  }

  @Override
  public void wakeUp() {
    arrivals.add(chunks -> {});
  }

  @Override
  public void close() {
    requests.shutdownNow();
    ExecutorUtils.gracefulShutdown(5, TimeUnit.SECONDS, acknowledgements);
    logstore.close();
  }
}
