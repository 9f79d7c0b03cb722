package dev.weir.pipeline.target.paimon;

import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.paimon.flink.sink.MultiTableCommittable;
import org.jspecify.annotations.Nullable;

/** Writes data files, and hands them to the committer before each checkpoint. It has no state. */
abstract class WriteOperator<T> extends AbstractStreamOperator<MultiTableCommittable>
    implements OneInputStreamOperator<T, MultiTableCommittable> {
  private static final long serialVersionUID = 1;

  final WriteSettings settings;
  private transient @Nullable Writers writers;

  WriteOperator(WriteSettings settings) {
    this.settings = settings;
  }

  /** Opened by the first row, because most pipelines have only one kind of table. */
  final Writers writers() {
    if (writers == null) {
      writers = new Writers(settings, getContainingTask().getEnvironment());
    }
    return writers;
  }

  @Override
  public final void prepareSnapshotPreBarrier(long checkpoint) throws Exception {
    if (writers != null) {
      writers.prepareCommit(checkpoint).forEach(files -> output.collect(new StreamRecord<>(files)));
    }
  }

  @Override
  public final void notifyCheckpointComplete(long checkpoint) throws Exception {
    super.notifyCheckpointComplete(checkpoint);
    if (writers != null) {
      writers.closeIdle(checkpoint);
    }
  }

  @Override
  public final void close() throws Exception {
    super.close();
    if (writers != null) {
      writers.close();
    }
  }
}
