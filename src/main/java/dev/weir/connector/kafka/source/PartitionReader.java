package dev.weir.connector.kafka.source;

import dev.weir.connector.FetchingReader;
import dev.weir.connector.kafka.client.Batch;
import dev.weir.connector.kafka.client.PartitionRange;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.connector.base.source.reader.RecordEmitter;
import org.apache.flink.core.io.InputStatus;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** One task's share of a read. Each partition has its own watermark. */
final class PartitionReader<T>
    extends FetchingReader<Batch, T, PartitionSplit, AtomicReference<PartitionRange>> {

  private final Emitter<T> emitter;
  private boolean dealt;

  PartitionReader(ScanPlan plan, Emitter<T> emitter, SourceReaderContext context) {
    super(() -> new BatchFetcher(plan), batches(plan, emitter), context);
    this.emitter = emitter;
  }

  private static <T> RecordEmitter<Batch, T, AtomicReference<PartitionRange>> batches(
      ScanPlan plan, Emitter<T> emitter) {
    ScanReport report = ScanReport.of(plan);
    Predicate<ConsumerRecord<ByteBuffer, ByteBuffer>> wanted = wanted(plan);
    return (batch, output, rest) -> {
      int read = 0;
      for (ConsumerRecord<ByteBuffer, ByteBuffer> record : batch.records()) {
        if (emitter.hasEnough()) {
          break;
        }
        read++;
        if (wanted.test(record)) {
          emitter.emit(Batch.message(record), record.headers(), output);
        }
      }
      rest.set(batch.rest());
      report.advance(read, batch.advanced());
    };
  }

  /** What can be told without parsing. */
  private static Predicate<ConsumerRecord<ByteBuffer, ByteBuffer>> wanted(ScanPlan plan) {
    Predicate<ConsumerRecord<ByteBuffer, ByteBuffer>> placed =
        record -> plan.filter().passes(record.partition(), record.offset(), record.timestamp());
    return Stream.concat(
            Stream.of(placed).filter(test -> !plan.filter().equals(MessageFilter.ALL)),
            plan.texts().stream().map(text -> text.test(plan.layout().options())))
        .reduce(Predicate::and)
        .orElse(record -> true);
  }

  @Override
  public InputStatus pollNext(ReaderOutput<T> output) throws Exception {
    if (dealt && getNumberOfCurrentlyAssignedSplits() == 0) {
      output.markIdle();
    }
    InputStatus status = super.pollNext(output);
    if (status == InputStatus.END_OF_INPUT) {
      emitter.finish(output);
    }
    return emitter.hasEnough() ? InputStatus.END_OF_INPUT : status;
  }

  @Override
  public void handleSourceEvents(SourceEvent event) {
    dealt = event instanceof PartitionAssigner.Dealt;
    // Wakes the task, so that it polls once more.
    splitFetcherManager.getQueue().notifyAvailable();
  }

  @Override
  protected void onSplitFinished(Map<String, AtomicReference<PartitionRange>> finished) {}

  @Override
  protected AtomicReference<PartitionRange> initializedState(PartitionSplit split) {
    return new AtomicReference<>(split.range());
  }

  @Override
  protected PartitionSplit toSplitType(String id, AtomicReference<PartitionRange> rest) {
    return new PartitionSplit(Objects.requireNonNull(rest.get()));
  }

  @Override
  public void close() throws Exception {
    emitter.close();
    super.close();
  }
}
