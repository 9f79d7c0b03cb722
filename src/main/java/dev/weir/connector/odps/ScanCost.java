package dev.weir.connector.odps;

import dev.weir.connector.odps.client.Extent;
import dev.weir.connector.odps.client.PartitionId;
import dev.weir.connector.odps.client.TableInfo;
import dev.weir.connector.odps.type.OdpsTypes;
import dev.weir.problem.Notices;
import dev.weir.problem.ProblemException;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.flink.table.types.logical.RowType;

/** Guards against downloads that are larger than the user expects. */
record ScanCost(OdpsTable table) {
  private static final long LARGE_BYTES = 100L << 20;

  /** Refuses too many partitions, and says how large a large scan is. */
  void announce(List<PartitionId> partitions, RowType columns) {
    TableInfo info = table.info();
    int most = OdpsOptions.atLeast(1, table.options(), OdpsOptions.MAX_PARTITIONS);
    if (partitions.size() > most) {
      throw new ProblemException(
          "This would read %,d partitions of %s, and 'maxPartitionCount' allows %,d. Narrow it with WHERE on %s, or raise that option."
              .formatted(
                  partitions.size(), info.ref(), most, String.join(", ", info.partitionKeys())));
    }
    long downloaded =
        columns.getFieldNames().stream()
            .filter(name -> !info.partitionKeys().contains(OdpsTypes.lowerCase(name)))
            .count();
    if (downloaded == 0 || info.extent().bytes() < LARGE_BYTES) {
      return;
    }
    long bytes =
        partitions.size() == table.partitions().size()
            ? info.extent().bytes()
            : table.extents(partitions).stream().mapToLong(Extent::bytes).sum();
    if (bytes >= LARGE_BYTES) {
      Notices.post(
          "This downloads %d of %d columns from %s stored in %s. MaxCompute charges for downloads over the internet."
              .formatted(
                  downloaded,
                  info.columns().size(),
                  FileUtils.byteCountToDisplaySize(bytes),
                  info.ref()));
    }
  }
}
