package dev.weir.pipeline.format.change;

import dev.weir.pipeline.table.TableId;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * What one message does to one table.
 *
 * @param types the SQL types that the message states for its fields
 * @param primaryKey the fields of the table's key; none if the message does not tell
 * @param key the message's key, as plain JSON if it is JSON at all
 */
public record Change(
    TableId table,
    Map<String, String> types,
    List<String> primaryKey,
    @Nullable ByteBuffer key,
    List<Row> rows) {

  /** A JSON object whose values are spelled as a column of their type reads them. */
  public record Row(RowKind kind, ByteBuffer json) {}
}
