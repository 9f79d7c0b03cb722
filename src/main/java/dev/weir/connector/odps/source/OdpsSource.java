package dev.weir.connector.odps.source;

import dev.weir.connector.odps.client.PartitionId;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.table.data.RowData;
import org.apache.flink.util.function.BiConsumerWithException;
import org.apache.flink.util.function.FunctionWithException;
import org.jspecify.annotations.Nullable;

/**
 * A scan of a table.
 *
 * @param partitions those of a bounded scan
 * @param discovery how often an incremental scan looks for partitions; null for a bounded scan
 * @param skipModified whether to give up on a partition that changes, and not fail
 */
public record OdpsSource(
    ReadPlan plan,
    List<PartitionId> partitions,
    @Nullable Duration discovery,
    long limit,
    boolean skipModified)
    implements Source<RowData, RangeSplit, ScanState> {

  @Override
  public Boundedness getBoundedness() {
    return discovery == null ? Boundedness.BOUNDED : Boundedness.CONTINUOUS_UNBOUNDED;
  }

  @Override
  public SourceReader<RowData, RangeSplit> createReader(SourceReaderContext context) {
    return new ScanReader(this, context);
  }

  @Override
  public SplitEnumerator<RangeSplit, ScanState> createEnumerator(
      SplitEnumeratorContext<RangeSplit> context) {
    return restoreEnumerator(context, new ScanState(List.of(), List.of(), limit));
  }

  @Override
  public SplitEnumerator<RangeSplit, ScanState> restoreEnumerator(
      SplitEnumeratorContext<RangeSplit> context, ScanState state) {
    return new RangeAssigner(this, context, state);
  }

  @Override
  public SimpleVersionedSerializer<RangeSplit> getSplitSerializer() {
    return new Form<>((split, out) -> split.write(out), RangeSplit::read);
  }

  @Override
  public SimpleVersionedSerializer<ScanState> getEnumeratorCheckpointSerializer() {
    return new Form<>(ScanState::write, ScanState::read);
  }

  private record Form<T>(
      BiConsumerWithException<T, DataOutput, IOException> writer,
      FunctionWithException<DataInput, T, IOException> reader)
      implements SimpleVersionedSerializer<T> {
    @Override
    public int getVersion() {
      return 1;
    }

    @Override
    public byte[] serialize(T value) throws IOException {
      DataOutputSerializer out = new DataOutputSerializer(128);
      writer.accept(value, out);
      return out.getCopyOfBuffer();
    }

    @Override
    public T deserialize(int version, byte[] bytes) throws IOException {
      if (version != getVersion()) {
        throw new IOException(
            "This checkpoint of a MaxCompute scan was written by a later release.");
      }
      return reader.apply(new DataInputDeserializer(bytes));
    }
  }
}
