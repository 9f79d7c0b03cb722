package dev.weir.connector.kafka.source;

import dev.weir.connector.kafka.client.PartitionRange;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** What is left to read of one partition. */
public record PartitionSplit(PartitionRange range) implements SourceSplit {
  @Override
  public String splitId() {
    return String.valueOf(range.partition());
  }

  /** The form that a split has in a checkpoint. */
  static final class Serializer implements SimpleVersionedSerializer<PartitionSplit> {
    static final int BYTES = Integer.BYTES + 2 * Long.BYTES + 1;

    @Override
    public int getVersion() {
      return 1;
    }

    @Override
    public byte[] serialize(PartitionSplit split) {
      PartitionRange range = split.range;
      return ByteBuffer.allocate(BYTES)
          .putInt(range.partition())
          .putLong(range.start())
          .putLong(range.end())
          .put((byte) (range.fromEarliest() ? 1 : 0))
          .array();
    }

    @Override
    public PartitionSplit deserialize(int version, byte[] serialized) throws IOException {
      if (version != getVersion()) {
        throw new IOException("This state was written by a newer Weir (version " + version + ").");
      }
      return read(ByteBuffer.wrap(serialized));
    }

    static PartitionSplit read(ByteBuffer in) {
      return new PartitionSplit(
          new PartitionRange(in.getInt(), in.getLong(), in.getLong(), in.get() == 1));
    }
  }
}
