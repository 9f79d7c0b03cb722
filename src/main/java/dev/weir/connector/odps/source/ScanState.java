package dev.weir.connector.odps.source;

import dev.weir.connector.odps.client.PartitionId;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * What a scan's checkpoint holds, beside the splits that readers have.
 *
 * @param opened every partition that has been cut into splits, so that one which appears late is
 *     still found
 * @param rowsLeft how many more rows the LIMIT lets it hand out
 */
public record ScanState(List<PartitionId> opened, List<RangeSplit> waiting, long rowsLeft) {
  void write(DataOutput out) throws IOException {
    out.writeInt(opened.size());
    for (PartitionId partition : opened) {
      RangeSplit.write(partition, out);
    }
    out.writeInt(waiting.size());
    for (RangeSplit split : waiting) {
      split.write(out);
    }
    out.writeLong(rowsLeft);
  }

  static ScanState read(DataInput in) throws IOException {
    List<PartitionId> opened = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      opened.add(RangeSplit.readPartition(in));
    }
    List<RangeSplit> waiting = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      waiting.add(RangeSplit.read(in));
    }
    return new ScanState(opened, waiting, in.readLong());
  }
}
