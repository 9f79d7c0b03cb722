package dev.weir.pipeline.format;

import dev.weir.pipeline.format.change.Change;
import dev.weir.pipeline.format.change.Dialect;
import dev.weir.pipeline.format.json.Document;
import dev.weir.pipeline.format.learn.TableRules;
import dev.weir.pipeline.format.learn.Tables;
import dev.weir.pipeline.table.TableId;
import dev.weir.pipeline.table.TableSchema;
import dev.weir.schema.Message;
import dev.weir.schema.json.JsonKind;
import dev.weir.schema.json.JsonTape;
import java.util.List;
import java.util.Map;

/** A database's changes. Its dialect rewrites each as plain JSON, which is read like any other. */
record ChangeFormat(
    String name, TableRules rules, Map<TableId, TableSchema> initial, Dialect.Factory dialect)
    implements Format {

  @Override
  public Decoder sampling() {
    return decoder(true, List.of());
  }

  @Override
  public Decoder resuming(List<byte[]> memories) {
    return decoder(false, memories);
  }

  private Decoder decoder(boolean sampling, List<byte[]> memories) {
    JsonTape tape = new JsonTape();
    Tables tables =
        new Tables(table -> rules, initial, new Tables.Setting(tape, sampling, true), memories);
    Dialect reader = dialect.open();
    Document document = new Document(tape);
    return new LearningDecoder(
        tables,
        (entry, rows) -> {
          Message message = entry.message();
          Change change = message.hasValue() ? reader.read(entry) : null;
          if (change == null) {
            return;
          }
          boolean allText = rules.value().primitiveAsString();
          tables.state(change.table(), allText ? Map.of() : change.types(), change.primaryKey());
          for (Change.Row row : change.rows()) {
            JsonKind unusedObject = document.parse(row.json());
            Message plain =
                new Message(
                    message.partition(),
                    message.offset(),
                    message.timestamp(),
                    change.key(),
                    row.json());
            tables.read(change.table(), plain, JsonTape.ROOT, row.kind(), rows);
          }
        });
  }
}
