package dev.weir.connector.kafka.source;

import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** Carries out a {@link ScanPlan}. */
public final class TopicSource<T> implements Source<T, PartitionSplit, PartitionAssigner.State> {
  private static final long serialVersionUID = 1;

  private final ScanPlan plan;
  private final Emitter.Factory<T> emitters;

  public TopicSource(ScanPlan plan, Emitter.Factory<T> emitters) {
    this.plan = plan;
    this.emitters = emitters;
  }

  @Override
  public Boundedness getBoundedness() {
    return plan.bounded() ? Boundedness.BOUNDED : Boundedness.CONTINUOUS_UNBOUNDED;
  }

  @Override
  public SourceReader<T, PartitionSplit> createReader(SourceReaderContext context) {
    return new PartitionReader<>(plan, emitters.create(plan), context);
  }

  @Override
  public SplitEnumerator<PartitionSplit, PartitionAssigner.State> createEnumerator(
      SplitEnumeratorContext<PartitionSplit> context) {
    return restoreEnumerator(
        context,
        new PartitionAssigner.State(
            plan.topic().partitions(),
            plan.ranges().stream()
                .filter(range -> !range.isEmpty())
                .map(PartitionSplit::new)
                .toList()));
  }

  @Override
  public SplitEnumerator<PartitionSplit, PartitionAssigner.State> restoreEnumerator(
      SplitEnumeratorContext<PartitionSplit> context, PartitionAssigner.State state) {
    return new PartitionAssigner(context, plan, state);
  }

  @Override
  public SimpleVersionedSerializer<PartitionSplit> getSplitSerializer() {
    return new PartitionSplit.Serializer();
  }

  @Override
  public SimpleVersionedSerializer<PartitionAssigner.State> getEnumeratorCheckpointSerializer() {
    return new PartitionAssigner.StateSerializer();
  }
}
