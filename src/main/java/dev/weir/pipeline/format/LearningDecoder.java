package dev.weir.pipeline.format;

import dev.weir.pipeline.feed.Entry;
import dev.weir.pipeline.format.learn.Tables;
import dev.weir.pipeline.table.DirtyException;
import dev.weir.pipeline.table.SourceTable;
import dev.weir.pipeline.table.TableId;
import dev.weir.schema.UnreadableException;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.flink.table.data.RowData;

/** A decoder whose tables follow the messages that its {@link Reading} finds rows in. */
final class LearningDecoder implements Decoder {
  /** How one format finds a message's rows. */
  interface Reading {
    void read(Entry entry, BiConsumer<SourceTable, RowData> rows);
  }

  private final Tables tables;
  private final Reading reading;

  LearningDecoder(Tables tables, Reading reading) {
    this.tables = tables;
    this.reading = reading;
  }

  @Override
  public void decode(Entry entry, BiConsumer<SourceTable, RowData> rows, Runnable judge) {
    try {
      reading.read(entry, rows);
      judge.run();
    } catch (RuntimeException e) {
      tables.rollBack();
      // A message that the registry did not answer for may be sound, so it is never passed over.
      throw e instanceof UnreadableException fault && fault.isCorrupt()
          ? new DirtyException(fault.reason())
          : e;
    }
    tables.commit();
  }

  @Override
  public List<SourceTable> tables() {
    return tables.all();
  }

  @Override
  public boolean keepAsText(TableId table, String column) {
    return tables.keepAsText(table, column);
  }

  @Override
  public long trimmedMessages() {
    return tables.trimmedMessages();
  }

  @Override
  public byte[] memory() {
    return tables.memory();
  }
}
