package dev.weir.connector.odps.sink;

import dev.weir.connector.odps.client.OdpsAccess;
import dev.weir.connector.odps.client.TableRef;
import java.io.Serializable;
import java.time.Duration;
import java.time.ZoneId;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/**
 * Inserts rows into a table.
 *
 * @param streamSlots null for batch Tunnel; for streaming Tunnel its slots, or zero to let the
 *     service choose
 */
public record OdpsSink(
    OdpsAccess access,
    TableRef table,
    ZoneId zone,
    PartitionRouter router,
    boolean overwrite,
    @Nullable Integer streamSlots,
    Flushing flushing)
    implements Sink<RowData> {

  /**
   * When buffered rows are sent.
   *
   * @param bytes the most that is buffered, over all partitions
   * @param interval zero for no timer
   * @param commits whether the timer also commits, as it must where no checkpoint ever will
   * @param partitions the most that may be written between two commits
   */
  public record Flushing(int bytes, Duration interval, boolean commits, int threads, int partitions)
      implements Serializable {}

  @Override
  public SinkWriter<RowData> createWriter(WriterInitContext context) {
    return new TunnelWriter(this, context.getProcessingTimeService());
  }
}
