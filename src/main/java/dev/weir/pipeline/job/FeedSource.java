package dev.weir.pipeline.job;

import dev.weir.pipeline.feed.Chunk;
import java.util.Set;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/**
 * Reads a feed. It never ends, even at a bounded feed's end: Flink deletes a finished job's
 * checkpoints, so the job is stopped with a savepoint instead.
 */
record FeedSource(JobPlan plan) implements Source<Chunk, ShardSplit, ShardDealer.Dealt> {
  @Override
  public Boundedness getBoundedness() {
    return Boundedness.CONTINUOUS_UNBOUNDED;
  }

  @Override
  public SourceReader<Chunk, ShardSplit> createReader(SourceReaderContext context) {
    return new ShardReader(plan, context);
  }

  @Override
  public SplitEnumerator<ShardSplit, ShardDealer.Dealt> createEnumerator(
      SplitEnumeratorContext<ShardSplit> context) {
    return restoreEnumerator(context, new ShardDealer.Dealt(Set.of()));
  }

  @Override
  public SplitEnumerator<ShardSplit, ShardDealer.Dealt> restoreEnumerator(
      SplitEnumeratorContext<ShardSplit> context, ShardDealer.Dealt dealt) {
    return new ShardDealer(plan, context, dealt);
  }

  @Override
  public SimpleVersionedSerializer<ShardSplit> getSplitSerializer() {
    return new JsonState<>(ShardSplit.class);
  }

  @Override
  public SimpleVersionedSerializer<ShardDealer.Dealt> getEnumeratorCheckpointSerializer() {
    return new JsonState<>(ShardDealer.Dealt.class);
  }
}
