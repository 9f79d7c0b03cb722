package dev.weir.pipeline.format;

import dev.weir.pipeline.feed.Entry;
import dev.weir.pipeline.format.change.Change;
import dev.weir.pipeline.format.change.Dialect;
import dev.weir.pipeline.format.json.Document;
import dev.weir.pipeline.format.learn.Tables;
import dev.weir.pipeline.table.SourceTable;
import dev.weir.schema.Message;
import dev.weir.schema.json.JsonKind;
import dev.weir.schema.json.JsonTape;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.flink.table.data.RowData;

/**
 * Reads a database's changes, which the dialect rewrites as plain JSON.
 *
 * @param typed whether the types that messages state are used
 */
record ChangeReading(Document document, Tables tables, Dialect dialect, boolean typed)
    implements LearningDecoder.Reading {
  @Override
  public void read(Entry entry, BiConsumer<SourceTable, RowData> rows) {
    Message message = entry.message();
    Change change = message.hasValue() ? dialect.read(entry) : null;
    if (change == null) {
      return;
    }
    tables.state(change.table(), typed ? change.types() : Map.of(), change.primaryKey());
    for (Change.Row row : change.rows()) {
      JsonKind unusedObject = document.parse(row.json());
      Message plain =
          new Message(
              message.partition(), message.offset(), message.timestamp(), change.key(), row.json());
      tables.read(change.table(), plain, JsonTape.ROOT, row.kind(), rows);
    }
  }
}
