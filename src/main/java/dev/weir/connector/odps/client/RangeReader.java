package dev.weir.connector.odps.client;

import com.aliyun.odps.tunnel.TableTunnel.DownloadSession;
import com.aliyun.odps.tunnel.io.TunnelRecordReader;
import dev.weir.connector.odps.client.OdpsFault.Kind;
import java.io.EOFException;
import java.io.IOException;
import java.time.ZoneId;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Reads a range of a partition's rows. It gives every one of them, or fails. */
public final class RangeReader implements AutoCloseable {
  private final Downloads downloads;
  private final OdpsService service;
  private final String subject;
  private final long end;
  private final RowType type;
  private final ZoneId zone;

  private Snapshot snapshot;
  private long position;
  private @Nullable RowAssembler assembler;
  private @Nullable TunnelRecordReader body;

  RangeReader(
      Downloads downloads, Snapshot snapshot, long start, long end, RowType type, ZoneId zone) {
    this.downloads = downloads;
    this.service = downloads.service();
    this.subject = downloads.table().describe(snapshot.partition());
    this.snapshot = snapshot;
    this.position = start;
    this.end = end;
    this.type = type;
    this.zone = zone;
  }

  /** Null after the last row. */
  public @Nullable RowData next() {
    if (position == end) {
      return null;
    }
    OdpsService.Attempts attempts = null;
    while (true) {
      try {
        RowAssembler record = assembler == null ? connect() : assembler;
        // The SDK takes a body that stops between two records for the end of the data.
        if (body != null && body.read(record) == null) {
          throw new EOFException("the download stopped at row %d of %d".formatted(position, end));
        }
        position++;
        return record.row();
      } catch (IOException | OdpsFault e) {
        close();
        attempts = attempts == null ? service.new Attempts() : attempts;
        recover(e, attempts);
      }
    }
  }

  private void recover(Exception failure, OdpsService.Attempts attempts) {
    OdpsFault fault =
        failure instanceof OdpsFault known
            ? known
            : OdpsFault.of(failure, subject, service.access());
    if (fault.kind() == Kind.SESSION_ENDED) {
      attempts.failed(new OdpsFault(Kind.OUTAGE, fault.getMessage(), fault));
      snapshot = downloads.reopen(snapshot);
    } else if (failure instanceof OdpsFault) {
      throw fault;
    } else {
      attempts.failed(fault);
    }
  }

  /** A count, or a query of partition columns alone, downloads nothing. */
  private RowAssembler connect() {
    DownloadSession session = downloads.session(snapshot.partition(), snapshot.session());
    RowAssembler record = new RowAssembler(session.getSchema(), snapshot.partition(), type, zone);
    if (!record.downloaded().isEmpty()) {
      long start = position;
      body =
          service.call(
              subject,
              () ->
                  session.openRecordReader(
                      start, end - start, service.access().compressOption(), record.downloaded()));
    }
    assembler = record;
    return record;
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(body);
    body = null;
    assembler = null;
  }
}
