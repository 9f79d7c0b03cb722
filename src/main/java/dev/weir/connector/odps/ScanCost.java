package dev.weir.connector.odps;

import dev.weir.connector.odps.client.Extent;
import dev.weir.connector.odps.client.PartitionId;
import dev.weir.connector.odps.client.TableInfo;
import dev.weir.connector.odps.type.OdpsTypes;
import dev.weir.problem.Costs;
import dev.weir.problem.ProblemException;
import dev.weir.result.ByteSize;
import java.util.List;
import org.apache.flink.table.types.logical.RowType;

/** Guards against downloads that are larger than the user expects. */
record ScanCost(OdpsTable table) {
  private static final long LARGE_BYTES = 100L << 20;

  /** Each partition's size takes a request, so for more the table's size stands in. */
  private static final int MOST_MEASURED = 200;

  void requireFew(List<PartitionId> partitions) {
    TableInfo info = table.info();
    int most = OdpsOptions.atLeast(1, table.options(), OdpsOptions.MAX_PARTITIONS);
    if (partitions.size() > most) {
      throw new ProblemException(
          "This would read %,d partitions of %s, and 'maxPartitionCount' allows %,d. Narrow it with WHERE on %s, or raise that option."
              .formatted(
                  partitions.size(), info.ref(), most, String.join(", ", info.partitionKeys())));
    }
  }

  /** Says how large a large scan is. */
  void announce(List<PartitionId> partitions, RowType columns) {
    TableInfo info = table.info();
    long downloaded =
        columns.getFieldNames().stream()
            .filter(name -> !info.partitionKeys().contains(OdpsTypes.lowerCase(name)))
            .count();
    if (downloaded == 0 || info.extent().bytes() < LARGE_BYTES) {
      return;
    }
    boolean whole =
        partitions.size() == table.partitions().size() || partitions.size() > MOST_MEASURED;
    long bytes =
        whole
            ? info.extent().bytes()
            : table.extents(partitions).stream().mapToLong(Extent::bytes).sum();
    if (bytes >= LARGE_BYTES) {
      Costs.announce(
          "This downloads %d of %d columns from up to %s stored in %s. MaxCompute charges for downloads over the internet."
              .formatted(downloaded, info.columns().size(), ByteSize.text(bytes), info.ref()));
    }
  }
}
