package dev.weir.pipeline.format;

import dev.weir.pipeline.feed.Entry;
import dev.weir.pipeline.format.json.Document;
import dev.weir.pipeline.format.learn.Tables;
import dev.weir.pipeline.table.DirtyException;
import dev.weir.pipeline.table.SourceTable;
import dev.weir.pipeline.table.TableId;
import dev.weir.schema.Message;
import dev.weir.schema.MessageDecoder;
import dev.weir.schema.json.JsonKind;
import dev.weir.schema.json.JsonTape;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.RowKind;

/** Finds the rows of a plain JSON message, parsing it once. */
final class JsonReading implements LearningDecoder.Reading {
  private final JsonTape tape;
  private final Tables tables;
  private final List<String> idFields;
  private final Document document;

  JsonReading(JsonTape tape, Tables tables, List<String> idFields) {
    this.tape = tape;
    this.tables = tables;
    this.idFields = idFields;
    this.document = new Document(tape);
  }

  @Override
  public void read(Entry entry, BiConsumer<SourceTable, RowData> rows) {
    Message message = entry.message();
    ByteBuffer value = message.value();
    if (value == null || !tables.hasValue(entry.stream(), message)) {
      if (idFields.isEmpty() && tables.isUpsert(entry.stream())) {
        tables.delete(entry.stream(), message, rows);
      }
      return;
    }
    JsonKind kind = document.parse(tables.textOf(entry.stream(), message, value));
    if (kind == JsonKind.OBJECT) {
      tables.read(tableOf(entry, JsonTape.ROOT), message, JsonTape.ROOT, RowKind.INSERT, rows);
    } else if (kind != JsonKind.ARRAY) {
      throw new DirtyException("is " + Document.describe(kind) + ", not a JSON object");
    } else if (!MessageDecoder.holdsOnlyObjects(tape)) {
      throw new DirtyException("is an array that holds something other than objects");
    } else if (idFields.isEmpty() && tables.isUpsert(entry.stream())) {
      throw new DirtyException("is an array, but a key of an upsert table has one row");
    } else {
      int end = tape.next(JsonTape.ROOT);
      for (int item = tape.firstChild(JsonTape.ROOT); item < end; item = tape.next(item)) {
        tables.read(tableOf(entry, item), message, item, RowKind.INSERT, rows);
      }
    }
  }

  private TableId tableOf(Entry entry, int object) {
    if (idFields.isEmpty()) {
      return entry.stream();
    }
    String[] parts = new String[idFields.size()];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = document.idPart(object, idFields.get(i));
    }
    return TableId.of(parts);
  }
}
