package dev.weir.connector.odps.source;

import dev.weir.connector.odps.client.Downloads;
import dev.weir.connector.odps.client.OdpsFault;
import dev.weir.connector.odps.client.OdpsService;
import dev.weir.connector.odps.client.RangeReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.connector.base.source.reader.RecordsBySplits;
import org.apache.flink.connector.base.source.reader.RecordsWithSplitIds;
import org.apache.flink.connector.base.source.reader.splitreader.SplitReader;
import org.apache.flink.connector.base.source.reader.splitreader.SplitsChange;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Downloads a reader's ranges in batches, on a thread of its own. */
final class RangeFetcher implements SplitReader<RowData, RangeSplit> {
  private static final Logger LOG = LoggerFactory.getLogger(RangeFetcher.class);
  private static final int BATCH_ROWS = 2048;

  /** Keeps the batches of very wide rows small, and a slow download's rows coming. */
  private static final long BATCH_NANOS = 20_000_000;

  private final OdpsSource source;
  private final Downloads downloads;
  private final Deque<RangeSplit> splits = new ArrayDeque<>();
  private @Nullable RangeReader reader;

  RangeFetcher(OdpsSource source) {
    this.source = source;
    downloads = new Downloads(new OdpsService(source.plan().access()), source.plan().table());
  }

  @Override
  public RecordsWithSplitIds<RowData> fetch() {
    RangeSplit split = splits.peek();
    if (split == null) {
      return new RecordsBySplits<>(Map.of(), Set.of());
    }
    if (reader == null) {
      reader = source.plan().read(downloads, split.snapshot(), split.start(), split.end());
    }
    List<RowData> rows = new ArrayList<>();
    boolean more = fill(rows, reader);
    if (!more) {
      close();
      splits.remove();
    }
    return new RecordsBySplits<>(
        Map.of(split.splitId(), rows), more ? Set.of() : Set.of(split.splitId()));
  }

  /** Returns whether the range may have more. */
  private boolean fill(List<RowData> rows, RangeReader range) {
    long started = System.nanoTime();
    try {
      while (rows.size() < BATCH_ROWS
          && (rows.size() % 16 != 1 || System.nanoTime() - started < BATCH_NANOS)) {
        RowData row = range.next();
        if (row == null) {
          return false;
        }
        rows.add(row);
      }
      return true;
    } catch (OdpsFault e) {
      if (e.kind() != OdpsFault.Kind.MODIFIED || !source.skipModified()) {
        throw e;
      }
      LOG.warn(
          "The rest of a range is skipped, as modifiedTableOperation asks: {}", e.getMessage());
      return false;
    }
  }

  @Override
  public void handleSplitsChanges(SplitsChange<RangeSplit> change) {
    splits.addAll(change.splits());
  }

  /** A fetch ends by itself, at the latest when its request times out. */
  @Override
  public void wakeUp() {}

  @Override
  public void close() {
    if (reader != null) {
      reader.close();
      reader = null;
    }
  }
}
