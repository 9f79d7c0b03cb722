package dev.weir.pipeline.format.learn;

import dev.weir.pipeline.table.TableSchema;
import dev.weir.schema.TableColumn;
import java.util.Map;

/**
 * Where in a message a column of a catalog's table came from, so that a message can be written from
 * a row. It travels in the options of the table's schema.
 *
 * @param isJson whether the column's text is always a JSON object or array
 * @param field the column's name without its prefix
 */
public record MessagePart(TableColumn.Origin origin, boolean isJson, String field) {
  private static final String OPTION = "message-part.";

  /** A column that no message gave is a field of the value. */
  public static MessagePart of(TableSchema schema, String column) {
    String described = schema.options().get(OPTION + column);
    if (described == null) {
      return new MessagePart(TableColumn.Origin.VALUE, false, column);
    }
    String[] parts = described.split(" ", 3);
    return new MessagePart(
        TableColumn.Origin.valueOf(parts[0]), Boolean.parseBoolean(parts[1]), parts[2]);
  }

  void describe(String column, Map<String, String> options) {
    options.put(OPTION + column, origin + " " + isJson + " " + field);
  }
}
