package dev.weir.connector.kafka.source;

import dev.weir.schema.Message;
import org.apache.flink.api.connector.source.SourceOutput;
import org.apache.flink.table.data.RowData;
import org.apache.kafka.common.header.Headers;

/** Emits each message's rows as it is read. */
public final class RowEmitter implements Emitter<RowData> {
  private final ReportingDecoder decoder;
  private final boolean withHeaders;
  private long wanted;

  public RowEmitter(ScanPlan plan) {
    decoder = new ReportingDecoder(plan, plan.selected());
    withHeaders = plan.headers();
    wanted = plan.limit();
  }

  @Override
  public void emit(Message message, Headers headers, SourceOutput<RowData> output) {
    decoder.decode(
        message,
        row -> {
          wanted--;
          output.collect(
              withHeaders ? HeaderColumn.append(row, HeaderColumn.flatten(headers)) : row,
              message.timestamp());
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
