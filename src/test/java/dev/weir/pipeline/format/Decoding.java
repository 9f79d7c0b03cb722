package dev.weir.pipeline.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.weir.pipeline.feed.Entry;
import dev.weir.pipeline.table.DirtyException;
import dev.weir.pipeline.table.Field;
import dev.weir.pipeline.table.SourceTable;
import dev.weir.pipeline.table.TableId;
import dev.weir.result.ValueText;
import dev.weir.schema.Message;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.conversion.DataStructureConverter;
import org.apache.flink.table.data.conversion.DataStructureConverters;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.utils.TypeConversions;

/** A decoder, with its rows and tables as text. In messages, ' stands for ". */
final class Decoding {
  static final TableId TOPIC = TableId.of("logs");

  private record Sent(TableId stream, Message message) implements Entry {
    @Override
    public RowData metadata() {
      return new GenericRowData(0);
    }

    @Override
    public Map<String, Object> position() {
      return Map.of();
    }
  }

  final Format format;
  final Decoder decoder;

  Decoding(Format format, Decoder decoder) {
    this.format = format;
    this.decoder = decoder;
  }

  /** A task that starts with no sample. Options alternate between names and values. */
  static Decoding task(String valueFormat, String... options) {
    Format format = format(valueFormat, options);
    return new Decoding(format, format.resuming(List.of()));
  }

  static Decoding sample(String valueFormat, String... options) {
    Format format = format(valueFormat, options);
    return new Decoding(format, format.sampling());
  }

  static Format format(String valueFormat, String... options) {
    Map<String, String> all = new HashMap<>(Map.of("value.format", valueFormat));
    for (int i = 0; i < options.length; i += 2) {
      all.put(options[i], options[i + 1]);
    }
    return SerializationUtils.clone(Formats.ofKafka(all, ZoneId.of("Europe/Paris")));
  }

  Decoding resumed(Decoding... others) {
    List<byte[]> memories = new ArrayList<>(List.of(decoder.memory()));
    Stream.of(others).forEach(other -> memories.add(other.decoder.memory()));
    return new Decoding(format, format.resuming(memories));
  }

  List<String> rows(String value) {
    return rows(null, value);
  }

  /** Each row as its kind and its values other than null, such as "+I id=1". */
  List<String> rows(String key, String value) {
    List<String> rows = new ArrayList<>();
    decoder.decode(
        new Sent(TOPIC, new Message(0, 0, 0, bytes(key), bytes(value))),
        (table, row) -> {
          StringBuilder text = new StringBuilder(row.getRowKind().shortString());
          for (int i = 0; i < row.getArity(); i++) {
            Field field = table.schema().fields().get(i);
            if (!row.isNullAt(i)) {
              text.append(' ').append(field.name()).append('=').append(text(field.type(), row, i));
            }
          }
          rows.add(text.toString());
        });
    return rows;
  }

  String dirt(String value) {
    return dirt(null, value);
  }

  /** Why a message is refused, which must leave the decoder as it was. */
  String dirt(String key, String value) {
    List<SourceTable> before = decoder.tables();
    byte[] memory = decoder.memory();
    DirtyException dirty = assertThrows(DirtyException.class, () -> rows(key, value));
    assertThat(decoder.tables()).isEqualTo(before);
    assertThat(decoder.memory()).isEqualTo(memory);
    return dirty.getMessage();
  }

  SourceTable table() {
    assertThat(decoder.tables()).hasSize(1);
    return decoder.tables().get(0);
  }

  /** A declared type ends in !, and that of a column with no value yet in ?. */
  List<String> columns() {
    return table().schema().fields().stream()
        .map(
            field ->
                field.name()
                    + " "
                    + field.type().asSummaryString()
                    + switch (field.basis()) {
                      case DECLARED -> "!";
                      case UNKNOWN -> "?";
                      case INFERRED -> "";
                    })
        .toList();
  }

  List<String> tableNames() {
    return decoder.tables().stream().map(table -> table.id().parts().toString()).toList();
  }

  private static String text(LogicalType type, RowData row, int position) {
    DataStructureConverter<Object, Object> converter =
        DataStructureConverters.getConverter(TypeConversions.fromLogicalToDataType(type));
    Object internal = RowData.createFieldGetter(type, position).getFieldOrNull(row);
    return new ValueText(ZoneOffset.UTC).of(converter.toExternal(internal));
  }

  private static ByteBuffer bytes(String json) {
    return json == null
        ? null
        : ByteBuffer.wrap(json.replace('\'', '"').replace('´', '\'').getBytes(UTF_8));
  }
}
