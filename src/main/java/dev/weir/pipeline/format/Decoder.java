package dev.weir.pipeline.format;

import dev.weir.pipeline.feed.Entry;
import dev.weir.pipeline.table.SourceTable;
import dev.weir.pipeline.table.TableId;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.flink.table.data.RowData;

/** Decodes messages for one thread. */
public interface Decoder {
  /**
   * Hands out a message's rows, which the receiver may keep. An update is UPDATE_BEFORE, where the
   * earlier row is known, and then UPDATE_AFTER. Rows handed out before a failure are discarded.
   *
   * @param judge runs after the last row; if it throws, the message has taught nothing
   * @throws dev.weir.pipeline.table.DirtyException if the message cannot be read
   */
  void decode(Entry entry, BiConsumer<SourceTable, RowData> rows, Runnable judge);

  default void decode(Entry entry, BiConsumer<SourceTable, RowData> rows) {
    decode(entry, rows, () -> {});
  }

  /** The newest version of each table met or declared so far. */
  List<SourceTable> tables();

  /**
   * Reads an inferred column as STRING from now on, because its target does and would otherwise
   * lose the values' spelling. Returns whether the table changes by that.
   */
  boolean keepAsText(TableId table, String column);

  /** How many messages had fields that a static schema left out. */
  long trimmedMessages();

  /** What was learned, in a versioned form that every later release must read. */
  byte[] memory();
}
