package dev.weir.pipeline.target.paimon;

import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.memory.MemorySegment;

/** Writes the buckets that fall to this task. */
final class BucketOperator extends WriteOperator<ShuffledRow> {
  private static final long serialVersionUID = 1;

  private boolean recovered;

  BucketOperator(WriteSettings settings) {
    super(settings);
  }

  @Override
  public void processElement(StreamRecord<ShuffledRow> element) throws Exception {
    if (!recovered) {
      Recovery.await(getContainingTask().getEnvironment(), settings);
      recovered = true;
    }
    ShuffledRow shuffled = element.getValue();
    TableWriter writer = writers().of(shuffled.table, shuffled.version);
    BinaryRow row = new BinaryRow(writer.columns(shuffled.version));
    row.pointTo(MemorySegment.wrap(shuffled.bytes), 0, shuffled.bytes.length);
    writer.write(shuffled.version, row);
  }
}
