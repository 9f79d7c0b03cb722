package dev.weir.connector.kafka.source;

import dev.weir.connector.kafka.client.KafkaCluster;
import dev.weir.connector.kafka.client.PartitionRange;
import dev.weir.connector.kafka.client.TopicInfo;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.api.connector.source.SplitsAssignment;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.jspecify.annotations.Nullable;

/** Deals partitions out to the readers and, in a live read, the partitions added later. */
final class PartitionAssigner implements SplitEnumerator<PartitionSplit, PartitionAssigner.State> {
  private static final Duration DISCOVERY_INTERVAL = Duration.ofSeconds(5);

  /** How many partitions are known, and the splits that no reader has yet. */
  public record State(int partitions, List<PartitionSplit> waiting) {}

  /** Tells a live reader that it has all there is for now, so one with nothing may go idle. */
  record Dealt() implements SourceEvent {}

  private final SplitEnumeratorContext<PartitionSplit> context;
  private final ScanPlan plan;
  private final KafkaCluster cluster;
  private final Map<Integer, List<PartitionSplit>> waiting = new HashMap<>();
  private int partitions;
  private int dealt;

  PartitionAssigner(SplitEnumeratorContext<PartitionSplit> context, ScanPlan plan, State state) {
    this.context = context;
    this.plan = plan;
    this.cluster = new KafkaCluster(plan.client());
    this.partitions = state.partitions;
    state.waiting.stream()
        .sorted(Comparator.comparingLong(split -> -split.range().span()))
        .forEach(this::deal);
  }

  @Override
  public void start() {
    if (!plan.bounded()) {
      long interval = DISCOVERY_INTERVAL.toMillis();
      context.callAsync(
          () -> cluster.describe(plan.topic().name()), this::discovered, interval, interval);
    }
  }

  /** A failed look is not this class's to report: the readers meet the same fault. */
  private void discovered(@Nullable TopicInfo topic, @Nullable Throwable unusedFailure) {
    for (; topic != null && partitions < topic.partitions(); partitions++) {
      plan.filter()
          .narrow(new PartitionRange(partitions, 0, PartitionRange.ENDLESS, true), 0, time -> 0)
          .map(PartitionSplit::new)
          .ifPresent(this::deal);
    }
    context.registeredReaders().keySet().forEach(this::handOver);
  }

  private void deal(PartitionSplit split) {
    waitingFor(dealt++ % context.currentParallelism()).add(split);
  }

  private List<PartitionSplit> waitingFor(int reader) {
    return waiting.computeIfAbsent(reader, unused -> new ArrayList<>());
  }

  @Override
  public void addReader(int reader) {
    handOver(reader);
    if (plan.bounded()) {
      context.signalNoMoreSplits(reader);
    } else {
      context.sendEventToSourceReader(reader, new Dealt());
    }
  }

  private void handOver(int reader) {
    List<PartitionSplit> splits = waiting.remove(reader);
    if (splits != null && !splits.isEmpty()) {
      context.assignSplits(new SplitsAssignment<>(Map.of(reader, splits)));
    }
  }

  @Override
  public void addSplitsBack(List<PartitionSplit> splits, int reader) {
    waitingFor(reader).addAll(splits);
  }

  @Override
  public void handleSplitRequest(int reader, @Nullable String host) {}

  @Override
  public State snapshotState(long checkpoint) {
    return new State(partitions, waiting.values().stream().flatMap(List::stream).toList());
  }

  @Override
  public void close() {
    cluster.close();
  }

  /** The form that the state has in a checkpoint. */
  static final class StateSerializer implements SimpleVersionedSerializer<State> {
    private final PartitionSplit.Serializer splits = new PartitionSplit.Serializer();

    @Override
    public int getVersion() {
      return splits.getVersion();
    }

    @Override
    public byte[] serialize(State state) {
      ByteBuffer out =
          ByteBuffer.allocate(
              Integer.BYTES + state.waiting.size() * PartitionSplit.Serializer.BYTES);
      out.putInt(state.partitions);
      state.waiting.forEach(split -> out.put(splits.serialize(split)));
      return out.array();
    }

    @Override
    public State deserialize(int version, byte[] serialized) throws IOException {
      ByteBuffer in = ByteBuffer.wrap(serialized);
      int partitions = in.getInt();
      List<PartitionSplit> waiting = new ArrayList<>();
      byte[] split = new byte[PartitionSplit.Serializer.BYTES];
      while (in.hasRemaining()) {
        in.get(split);
        waiting.add(splits.deserialize(version, split));
      }
      return new State(partitions, waiting);
    }
  }
}
