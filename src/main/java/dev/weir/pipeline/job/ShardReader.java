package dev.weir.pipeline.job;

import dev.weir.connector.FetchingReader;
import dev.weir.pipeline.feed.Chunk;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.apache.flink.api.connector.source.SourceOutput;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.connector.base.source.reader.RecordEmitter;

/** One task's shards, and how far each has been handed on. */
final class ShardReader
    extends FetchingReader<Chunk, Chunk, ShardSplit, AtomicReference<ShardSplit>> {
  private final AtomicReference<Map<String, String>> safe;
  private final NavigableMap<Long, List<ShardSplit>> byCheckpoint = new TreeMap<>();

  ShardReader(JobPlan plan, SourceReaderContext context) {
    this(plan, context, new AtomicReference<>(Map.of()));
  }

  private ShardReader(
      JobPlan plan, SourceReaderContext context, AtomicReference<Map<String, String>> safe) {
    super(() -> new ChunkFetcher(plan, safe), new Emitter(context), context);
    this.safe = safe;
  }

  private static final class Emitter
      implements RecordEmitter<Chunk, Chunk, AtomicReference<ShardSplit>> {
    private static final long BACKLOG_MESSAGES = 50_000;

    private final SourceReaderContext context;
    private final Map<String, Long> lags = new HashMap<>();
    private long lag;
    private boolean behind;

    Emitter(SourceReaderContext context) {
      this.context = context;
    }

    @Override
    public void emitRecord(
        Chunk chunk, SourceOutput<Chunk> output, AtomicReference<ShardSplit> state) {
      output.collect(chunk);
      state.set(new ShardSplit(chunk.shard(), chunk.next()));
      lag += chunk.lag() - Objects.requireNonNullElse(lags.put(chunk.shard(), chunk.lag()), 0L);
      if (behind != (lag > BACKLOG_MESSAGES)) {
        behind = !behind;
        context.sendSourceEventToCoordinator(new ShardDealer.Backlog(behind));
      }
    }
  }

  @Override
  public List<ShardSplit> snapshotState(long checkpoint) {
    // A stopping source polls no more, and its savepoint must not hide a failure.
    splitFetcherManager.checkErrors();
    List<ShardSplit> splits = super.snapshotState(checkpoint);
    byCheckpoint.put(checkpoint, splits);
    return splits;
  }

  @Override
  public void notifyCheckpointComplete(long checkpoint) {
    safe.set(
        byCheckpoint.getOrDefault(checkpoint, List.of()).stream()
            .collect(Collectors.toMap(ShardSplit::splitId, ShardSplit::position)));
    byCheckpoint.headMap(checkpoint, true).clear();
  }

  @Override
  protected void onSplitFinished(Map<String, AtomicReference<ShardSplit>> finished) {}

  @Override
  protected AtomicReference<ShardSplit> initializedState(ShardSplit split) {
    return new AtomicReference<>(split);
  }

  @Override
  protected ShardSplit toSplitType(String id, AtomicReference<ShardSplit> state) {
    return Objects.requireNonNull(state.get());
  }
}
