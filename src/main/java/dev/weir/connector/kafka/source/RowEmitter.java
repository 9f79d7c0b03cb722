package dev.weir.connector.kafka.source;

import dev.weir.schema.Message;
import org.apache.flink.api.connector.source.SourceOutput;
import org.apache.flink.table.data.RowData;

/** Emits each message's rows as it is read. */
public final class RowEmitter implements Emitter<RowData> {
  private final ReportingDecoder decoder;
  private long wanted;

  public RowEmitter(ScanPlan plan) {
    decoder = new ReportingDecoder(plan, plan.selected());
    wanted = plan.limit();
  }

  @Override
  public void emit(Message message, SourceOutput<RowData> output) {
    decoder.decode(
        message,
        row -> {
          wanted--;
          output.collect(row, message.timestamp());
        });
  }

  @Override
  public boolean hasEnough() {
    return wanted <= 0;
  }

  @Override
  public void close() {
    decoder.close();
  }
}
