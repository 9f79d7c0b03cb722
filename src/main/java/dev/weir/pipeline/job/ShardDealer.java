package dev.weir.pipeline.job;

import dev.weir.pipeline.feed.Feed;
import dev.weir.pipeline.feed.FeedClient;
import dev.weir.pipeline.feed.Shard;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.api.connector.source.SplitsAssignment;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Deals shards to the readers in turn, and looks for new ones. */
final class ShardDealer implements SplitEnumerator<ShardSplit, ShardDealer.Dealt> {
  /** The shards that readers hold. Any other is found again after a restore. */
  record Dealt(Set<String> shards) {}

  /** A reader has fallen far behind, or has caught up again. */
  record Backlog(boolean behind) implements SourceEvent {}

  private final Feed feed;
  private final Set<Integer> behind = new HashSet<>();
  private final SplitEnumeratorContext<ShardSplit> context;
  private final Set<String> dealt;
  private final Map<String, ShardSplit> waiting = new LinkedHashMap<>();

  ShardDealer(JobPlan plan, SplitEnumeratorContext<ShardSplit> context, Dealt before) {
    this.feed = plan.pipeline().feed();
    this.context = context;
    this.dealt = new HashSet<>(before.shards());
    plan.shards().forEach(shard -> offer(shard, shard.start()));
  }

  @Override
  public void start() {
    long interval = feed.discoveryInterval().toMillis();
    if (interval > 0 && !feed.bounded()) {
      context.callAsync(this::discover, this::take, interval, interval);
    }
  }

  private List<Shard> discover() {
    try (FeedClient client = feed.connect()) {
      return client.shards();
    }
  }

  private void take(@Nullable List<Shard> found, @Nullable Throwable failure) {
    if (found == null) {
      // The readers tell whether the source is gone for good; a later look loses nothing.
      LoggerFactory.getLogger(ShardDealer.class).warn("Cannot look for new shards", failure);
      return;
    }
    found.forEach(shard -> offer(shard, shard.earliest()));
    deal();
  }

  private void offer(Shard shard, String position) {
    if (!dealt.contains(shard.id())) {
      waiting.putIfAbsent(shard.id(), new ShardSplit(shard.id(), position));
    }
  }

  private void deal() {
    int readers = context.currentParallelism();
    if (waiting.isEmpty() || context.registeredReaders().size() < readers) {
      return;
    }
    Map<Integer, List<ShardSplit>> hands = new HashMap<>();
    for (ShardSplit split : waiting.values()) {
      hands.computeIfAbsent(dealt.size() % readers, reader -> new ArrayList<>()).add(split);
      dealt.add(split.splitId());
    }
    waiting.clear();
    context.assignSplits(new SplitsAssignment<>(hands));
  }

  @Override
  public void handleSourceEvent(int subtask, SourceEvent event) {
    if (event instanceof Backlog backlog
        && (backlog.behind() ? behind.add(subtask) : behind.remove(subtask))) {
      context.setIsProcessingBacklog(!behind.isEmpty());
    }
  }

  @Override
  public void addReader(int subtask) {
    handleSourceEvent(subtask, new Backlog(false));
    deal();
  }

  @Override
  public void addSplitsBack(List<ShardSplit> splits, int subtask) {
    for (ShardSplit split : splits) {
      dealt.remove(split.splitId());
      waiting.put(split.splitId(), split);
    }
  }

  @Override
  public void handleSplitRequest(int subtask, @Nullable String host) {}

  @Override
  public Dealt snapshotState(long checkpoint) {
    return new Dealt(Set.copyOf(dealt));
  }

  @Override
  public void close() {}
}
