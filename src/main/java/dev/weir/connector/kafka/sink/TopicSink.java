package dev.weir.connector.kafka.sink;

import dev.weir.connector.kafka.client.KafkaCluster;
import dev.weir.connector.kafka.client.TopicProducer;
import dev.weir.problem.ProblemException;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.sink.SinkV2Provider;
import org.apache.flink.table.data.RowData;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Sends each row as it comes, with no transaction.
 *
 * @param id names the count of stored messages, which tasks share with the statement
 */
public record TopicSink(WritePlan plan, UUID id) implements DynamicTableSink, Sink<RowData> {
  private static final Map<UUID, LongAdder> STORED = new ConcurrentHashMap<>();

  /** How many messages the broker has acknowledged. Ask once, when the job has ended. */
  public long takeCount() {
    LongAdder count = STORED.remove(id);
    return count == null ? 0 : count.sum();
  }

  @Override
  public ChangelogMode getChangelogMode(ChangelogMode requested) {
    return plan.upsert() ? ChangelogMode.upsert() : ChangelogMode.insertOnly();
  }

  @Override
  public SinkRuntimeProvider getSinkRuntimeProvider(DynamicTableSink.Context context) {
    return SinkV2Provider.of(this);
  }

  @Override
  public SinkWriter<RowData> createWriter(WriterInitContext context) {
    return new Writer(plan, STORED.computeIfAbsent(id, first -> new LongAdder()));
  }

  @Override
  public DynamicTableSink copy() {
    return this;
  }

  @Override
  public String asSummaryString() {
    return "Kafka topic " + plan.topic().name();
  }

  private static final class Writer implements SinkWriter<RowData> {
    private final RowMessenger messenger;
    private final TopicProducer producer;
    private final LongAdder stored;
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    Writer(WritePlan plan, LongAdder stored) {
      this.stored = stored;
      messenger = new RowMessenger(plan);
      producer = new TopicProducer(new KafkaCluster(plan.client()), plan.topic().name());
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The next row, or the flush, reports a failure.
    public void write(RowData row, SinkWriter.Context context) {
      throwIfFailed();
      ProducerRecord<byte[], byte[]> message;
      try {
        message = messenger.message(row);
      } catch (ProblemException refused) {
        // So that exactly the rows before it are written, and counted.
        producer.flush();
        throw refused;
      }
      producer
          .send(message)
          .whenComplete(
              (place, problem) -> {
                if (problem == null) {
                  stored.increment();
                } else {
                  failure.compareAndSet(null, problem);
                }
              });
    }

    @Override
    public void flush(boolean endOfInput) {
      producer.flush();
      throwIfFailed();
    }

    private void throwIfFailed() {
      Throwable first = failure.get();
      if (first != null) {
        throw producer.explain(first);
      }
    }

    @Override
    public void close() {
      producer.close();
    }
  }
}
