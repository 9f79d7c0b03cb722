package dev.weir.connector.odps.source;

import dev.weir.connector.odps.client.PartitionId;
import dev.weir.connector.odps.client.Snapshot;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.connector.source.SourceSplit;

/** The rows of a snapshot that are still to be read, from a start up to an end, exclusive. */
public record RangeSplit(Snapshot snapshot, long start, long end) implements SourceSplit {
  /** The start moves as rows are read, so it is no part of the name. */
  @Override
  public String splitId() {
    return snapshot.partition() + ":" + end;
  }

  void write(DataOutput out) throws IOException {
    write(snapshot.partition(), out);
    out.writeUTF(snapshot.session());
    out.writeLong(snapshot.rows());
    out.writeLong(snapshot.modified() == null ? -1 : snapshot.modified().toEpochMilli());
    out.writeLong(start);
    out.writeLong(end);
  }

  static RangeSplit read(DataInput in) throws IOException {
    PartitionId partition = readPartition(in);
    String session = in.readUTF();
    long rows = in.readLong();
    long modified = in.readLong();
    return new RangeSplit(
        new Snapshot(
            partition, session, rows, modified < 0 ? null : Instant.ofEpochMilli(modified)),
        in.readLong(),
        in.readLong());
  }

  static void write(PartitionId partition, DataOutput out) throws IOException {
    out.writeInt(partition.keys().size());
    for (Map.Entry<String, String> level : partition.asMap().entrySet()) {
      out.writeUTF(level.getKey());
      out.writeUTF(level.getValue());
    }
  }

  static PartitionId readPartition(DataInput in) throws IOException {
    List<String> keys = new ArrayList<>();
    List<String> values = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      keys.add(in.readUTF());
      values.add(in.readUTF());
    }
    return new PartitionId(keys, values);
  }
}
