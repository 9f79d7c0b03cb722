package dev.weir.connector.odps.source;

import dev.weir.connector.odps.client.Downloads;
import dev.weir.connector.odps.client.OdpsAccess;
import dev.weir.connector.odps.client.OdpsService;
import dev.weir.connector.odps.client.PartitionId;
import dev.weir.connector.odps.client.RangeReader;
import dev.weir.connector.odps.client.Snapshot;
import dev.weir.connector.odps.client.TableRef;
import dev.weir.connector.odps.client.Warehouse;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;

/** Which columns and partitions of a table are read. */
public record ReadPlan(
    OdpsAccess access,
    TableRef table,
    RowType type,
    ZoneId zone,
    boolean partitioned,
    PartitionChoice choice)
    implements Serializable {

  /** The chosen partitions, as they are now. */
  public List<PartitionId> partitions(OdpsService service) {
    return partitioned
        ? choice.choose(new Warehouse(service).partitions(table))
        : List.of(PartitionId.NONE);
  }

  RangeReader read(Downloads downloads, Snapshot snapshot, long start, long end) {
    return downloads.read(snapshot, start, end, type, zone);
  }

  /** Reads the first rows of a snapshot, on this thread. */
  public void read(Downloads downloads, Snapshot snapshot, long count, Consumer<RowData> rows) {
    try (RangeReader reader = read(downloads, snapshot, 0, count)) {
      for (RowData row = reader.next(); row != null; row = reader.next()) {
        rows.accept(row);
      }
    }
  }
}
