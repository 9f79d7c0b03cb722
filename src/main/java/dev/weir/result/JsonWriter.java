package dev.weir.result;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One object per line, keyed by column name: JSON Lines, or the same inside one array. */
final class JsonWriter implements RowWriter {
  private final JsonGenerator json;
  private final SerializedString[] names;
  private final ValueText text;
  private final boolean asArray;
  private boolean empty = true;

  JsonWriter(OutputStream out, List<ResultColumn> columns, ValueText text, boolean asArray)
      throws IOException {
    this.json = JsonValues.FACTORY.createGenerator(out);
    this.names =
        columns.stream()
            .map(column -> new SerializedString(column.name()))
            .toArray(SerializedString[]::new);
    this.text = text;
    this.asArray = asArray;
  }

  @Override
  public void write(ResultRow row) throws IOException {
    if (asArray) {
      json.writeRaw(empty ? "[\n  " : ",\n  ");
    }
    empty = false;
    List<@Nullable Object> values = row.values();
    json.writeStartObject();
    for (int i = 0; i < names.length; i++) {
      json.writeFieldName(names[i]);
      JsonValues.write(json, values.get(i), text);
    }
    json.writeEndObject();
    if (!asArray) {
      json.writeRaw('\n');
    }
  }

  @Override
  public void flush() throws IOException {
    json.flush();
  }

  @Override
  public List<String> finish() throws IOException {
    if (asArray) {
      json.writeRaw(empty ? "[]\n" : "\n]\n");
    }
    json.close();
    return List.of();
  }
}
