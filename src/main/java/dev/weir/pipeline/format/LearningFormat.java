package dev.weir.pipeline.format;

import dev.weir.pipeline.format.change.Dialect;
import dev.weir.pipeline.format.json.Document;
import dev.weir.pipeline.format.learn.TableRules;
import dev.weir.pipeline.format.learn.Tables;
import dev.weir.pipeline.table.TableId;
import dev.weir.pipeline.table.TableSchema;
import dev.weir.schema.json.JsonTape;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * A format whose tables follow its messages.
 *
 * @param changes whether rows may be updates and deletes
 */
record LearningFormat(
    String name,
    TableRules.Book rules,
    Map<TableId, TableSchema> initial,
    boolean changes,
    boolean namesByStream,
    Yield yielded,
    Readings readings)
    implements Format {

  /** Tells which tables can come of the messages. */
  interface Yield extends Serializable {
    boolean includes(TableId table, boolean isStream);
  }

  /** Makes the reading of one decoder, which parses its rows onto the tape. */
  interface Readings extends Serializable {
    LearningDecoder.Reading open(JsonTape tape, Tables tables);
  }

  /** With no id fields, a row's stream names its table. */
  static Format ofJson(
      String name,
      TableRules.Book rules,
      Map<TableId, TableSchema> initial,
      List<String> idFields) {
    return new LearningFormat(
        name,
        rules,
        initial,
        false,
        idFields.isEmpty(),
        (table, isStream) ->
            isStream ? idFields.isEmpty() : table.parts().size() == idFields.size(),
        (tape, tables) -> new JsonReading(tape, tables, idFields));
  }

  static Format ofChanges(
      String name, TableRules rules, Map<TableId, TableSchema> initial, Dialect.Factory dialect) {
    boolean typed = !rules.value().primitiveAsString();
    return new LearningFormat(
        name,
        table -> rules,
        initial,
        true,
        false,
        (table, isStream) -> isStream || dialect.includes(table),
        (tape, tables) -> new ChangeReading(new Document(tape), tables, dialect.open(), typed));
  }

  @Override
  public boolean mayYield(TableId table, boolean isStream) {
    return yielded.includes(table, isStream);
  }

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
        new Tables(rules, initial, new Tables.Setting(tape, sampling, changes), memories);
    return new LearningDecoder(tables, readings.open(tape, tables));
  }
}
