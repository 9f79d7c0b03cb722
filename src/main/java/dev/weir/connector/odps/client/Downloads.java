package dev.weir.connector.odps.client;

import com.aliyun.odps.tunnel.TableTunnel;
import com.aliyun.odps.tunnel.TableTunnel.DownloadSession;
import java.time.Instant;
import java.time.ZoneId;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/**
 * Opens a table's partitions for reading. Opening is free; the rows that are then read are charged.
 */
public final class Downloads {
  private final OdpsService service;
  private final Warehouse warehouse;
  private final TableRef table;

  public Downloads(OdpsService service, TableRef table) {
    this.service = service;
    this.warehouse = new Warehouse(service);
    this.table = table;
  }

  public Snapshot open(PartitionId partition) {
    Instant modified = warehouse.extent(table, partition).modified();
    DownloadSession session = session(partition, null);
    return new Snapshot(partition, session.getId(), session.getRecordCount(), modified);
  }

  /** The rows from a start up to an end, exclusive, with the columns that the type names. */
  public RangeReader read(Snapshot snapshot, long start, long end, RowType type, ZoneId zone) {
    return new RangeReader(this, snapshot, start, end, type, zone);
  }

  /** Replaces an expired session, provided that row numbers still mean the same rows. */
  Snapshot reopen(Snapshot expired) {
    PartitionId partition = expired.partition();
    DownloadSession session = session(partition, null);
    Instant modified = warehouse.extent(table, partition).modified();
    if (session.getRecordCount() != expired.rows()
        || modified == null
        || !modified.equals(expired.modified())) {
      throw OdpsFault.modified(table.describe(partition), null);
    }
    return new Snapshot(partition, session.getId(), expired.rows(), modified);
  }

  /** A new session, or the one with this id. */
  DownloadSession session(PartitionId partition, @Nullable String id) {
    TableTunnel tunnel = service.tunnel(table.project());
    return service.call(
        table.describe(partition),
        tunnel
                .buildDownloadSession(table.project(), table.name())
                .setSchemaName(table.schema())
                .setPartitionSpec(partition.spec())
                .setDownloadId(id)
            ::build);
  }

  OdpsService service() {
    return service;
  }

  TableRef table() {
    return table;
  }
}
