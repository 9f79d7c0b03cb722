package dev.weir.pipeline.format;

import dev.weir.pipeline.format.learn.TableRules;
import dev.weir.pipeline.format.learn.Tables;
import dev.weir.pipeline.table.TableId;
import dev.weir.pipeline.table.TableSchema;
import dev.weir.schema.json.JsonTape;
import java.util.List;
import java.util.Map;

/**
 * Plain JSON: an object is a row, and so is each object of an array.
 *
 * @param idFields the fields that name a row's table; with none, its stream does
 */
record JsonFormat(
    String name, TableRules.Book rules, Map<TableId, TableSchema> initial, List<String> idFields)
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
    Tables tables = new Tables(rules, initial, new Tables.Setting(tape, sampling, false), memories);
    return new LearningDecoder(tables, new JsonReading(tape, tables, idFields));
  }
}
