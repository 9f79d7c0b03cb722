package dev.weir.schema;

import dev.weir.testing.TestSql;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.table.data.conversion.DataStructureConverters;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.utils.TypeConversions;

/** One pass of the real decoder over some messages, with values as Flink hands them to users. */
record Decoding(List<List<Object>> rows, List<Misfit> misfits, TopicShape learned) {
  static Decoding of(List<Message> messages, TableLayout layout, List<TableColumn> selected) {
    List<List<Object>> rows = new ArrayList<>();
    List<Misfit> misfits = new ArrayList<>();
    MessageDecoder decoder = new MessageDecoder(layout, selected, misfits::add);
    for (Message message : messages) {
      decoder.decode(
          message,
          row ->
              rows.add(
                  IntStream.range(0, selected.size())
                      .mapToObj(i -> external(row.getField(i), selected.get(i).type()))
                      .toList()));
    }
    return new Decoding(rows, misfits, decoder.shape());
  }

  private static Object external(Object value, LogicalType type) {
    var converter =
        DataStructureConverters.getConverter(TypeConversions.fromLogicalToDataType(type));
    converter.open(Decoding.class.getClassLoader());
    return converter.toExternalOrNull(value);
  }

  static TopicShape infer(List<Message> messages) {
    MessageDecoder decoder = MessageDecoder.inferring(PartFormat.PLAIN, PartFormat.PLAIN);
    messages.forEach(message -> decoder.decode(message, row -> {}));
    return decoder.shape();
  }

  /** Keyless messages with these values. Write ' for ". */
  static List<Message> messages(String... values) {
    return IntStream.range(0, values.length)
        .mapToObj(i -> new Message(0, i, 0, null, ByteBuffer.wrap(TestSql.json(values[i]))))
        .toList();
  }

  static LayoutOptions options(String prefix, boolean flatten, boolean asRow, String fixedTypes) {
    Map<String, LogicalType> fixed = LayoutOptions.parseFixedTypes(fixedTypes);
    return new LayoutOptions(
        new LayoutOptions.Part("key_", false, false, false),
        new LayoutOptions.Part(prefix, flatten, asRow, false),
        "col",
        false,
        fixed);
  }
}
