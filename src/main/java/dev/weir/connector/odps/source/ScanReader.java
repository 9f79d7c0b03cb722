package dev.weir.connector.odps.source;

import dev.weir.connector.FetchingReader;
import java.util.Map;
import org.apache.flink.api.connector.source.SourceOutput;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.table.data.RowData;

/** Emits the rows of one range after another, and counts how far each has come. */
final class ScanReader extends FetchingReader<RowData, RowData, RangeSplit, ScanReader.Progress> {
  static final class Progress {
    private final RangeSplit split;
    private long emitted;

    Progress(RangeSplit split) {
      this.split = split;
    }
  }

  ScanReader(OdpsSource source, SourceReaderContext context) {
    super(() -> new RangeFetcher(source), ScanReader::emit, context);
  }

  private static void emit(RowData row, SourceOutput<RowData> output, Progress progress) {
    output.collect(row);
    progress.emitted++;
  }

  @Override
  public void start() {
    askIfIdle();
  }

  @Override
  protected void onSplitFinished(Map<String, Progress> finished) {
    askIfIdle();
  }

  private void askIfIdle() {
    if (getNumberOfCurrentlyAssignedSplits() == 0) {
      context.sendSplitRequest();
    }
  }

  @Override
  protected Progress initializedState(RangeSplit split) {
    return new Progress(split);
  }

  @Override
  protected RangeSplit toSplitType(String id, Progress progress) {
    RangeSplit split = progress.split;
    return new RangeSplit(split.snapshot(), split.start() + progress.emitted, split.end());
  }
}
