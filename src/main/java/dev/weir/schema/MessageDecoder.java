package dev.weir.schema;

import dev.weir.schema.TableColumn.Origin;
import dev.weir.schema.json.JsonKind;
import dev.weir.schema.json.JsonTape;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.types.RowKind;

/**
 * Turns messages into rows of the selected columns, and learns from them: it observes the values of
 * selected columns and of fields that have no column yet. For one thread.
 */
public final class MessageDecoder {
  private final TableLayout layout;
  private final List<TableColumn> selected;
  private final Consumer<Misfit> onMisfit;
  private final PartReader key;
  private final PartReader value;
  private final boolean readsKeys;
  private final boolean guardsPrimaryKey;
  private final int partitionAt;
  private final int offsetAt;
  private final int timestampAt;
  private final int[] required;
  private boolean fits;
  private UnparsedValues unparsed = UnparsedValues.NONE;

  /** A row with a misfit is reported to {@code onMisfit} and never handed out. */
  public MessageDecoder(TableLayout layout, List<TableColumn> selected, Consumer<Misfit> onMisfit) {
    this(layout, selected, onMisfit, new JsonTape(), true);
  }

  /**
   * A decoder for a caller that parses values itself, to choose a table by what they hold.
   *
   * @param values the tape that {@link #decodeParsed} reads
   * @param withKeys false to pass over every key
   */
  public MessageDecoder(
      TableLayout layout,
      List<TableColumn> selected,
      Consumer<Misfit> onMisfit,
      JsonTape values,
      boolean withKeys) {
    this.layout = layout;
    this.selected = selected;
    this.onMisfit = onMisfit;
    key = new PartReader(true, new JsonTape(), layout, selected, this::reject);
    value = new PartReader(false, values, layout, selected, this::reject);
    readsKeys =
        withKeys
            && (layout.keyColumns().isEmpty()
                || selected.stream().anyMatch(c -> c.origin().isKey()));
    guardsPrimaryKey =
        layout.upsert() && layout.keyColumns().stream().noneMatch(TableColumn::declared);
    List<Origin> origins = selected.stream().map(TableColumn::origin).toList();
    partitionAt = origins.indexOf(Origin.PARTITION);
    offsetAt = origins.indexOf(Origin.OFFSET);
    timestampAt = origins.indexOf(Origin.TIMESTAMP);
    required =
        IntStream.range(0, selected.size())
            .filter(position -> !selected.get(position).type().isNullable())
            .toArray();
  }

  /** A decoder that knows nothing yet, so that all it does is infer a {@link #shape}. */
  public static MessageDecoder inferring(PartFormat keys, PartFormat values) {
    return ofNothingKnown(List.of(), keys, values);
  }

  /** Refuses a type that no JSON value converts to. */
  public static void checkReadable(LogicalType type) {
    var unused =
        ofNothingKnown(
            List.of(new TableColumn("", type, Origin.VALUE, List.of(""), true)),
            PartFormat.PLAIN,
            PartFormat.PLAIN);
  }

  private static MessageDecoder ofNothingKnown(
      List<TableColumn> selected, PartFormat keys, PartFormat values) {
    LayoutOptions.Part plain = new LayoutOptions.Part("", false, false, false);
    LayoutOptions options =
        new LayoutOptions(plain.in(keys), plain.in(values), "", false, Map.of());
    return new MessageDecoder(TableLayout.of(TopicShape.UNSEEN, options), selected, misfit -> {});
  }

  /** Hands out the message's rows: none, one, or one per element of an array of objects. */
  public void decode(Message message, Consumer<GenericRowData> rows) {
    ByteBuffer stored = message.value();
    if (stored == null || !layout.hasValue(message)) {
      if (layout.upsert()) {
        GenericRowData row = keyRow(message);
        row.setRowKind(RowKind.DELETE);
        finish(message, row, rows);
      }
      return;
    }
    ByteBuffer bytes = value.begin(message, stored);
    JsonKind kind = value.parse(bytes);
    if (kind == JsonKind.OBJECT) {
      decodeObject(message, bytes, JsonTape.ROOT, rows);
    } else if (kind == JsonKind.ARRAY && !layout.upsert() && holdsOnlyObjects(value.tape())) {
      value.note(Trait.ARRAY);
      JsonTape tape = value.tape();
      int end = tape.next(JsonTape.ROOT);
      for (int item = tape.firstChild(JsonTape.ROOT); item < end; item = tape.next(item)) {
        decodeObject(message, bytes, item, rows);
      }
    } else {
      OptionalInt schemaId = RawBytes.registrySchemaId(bytes);
      unparsed =
          unparsed.plus(
              new UnparsedValues(
                  1, message.position(), schemaId.isPresent() ? 1 : 0, schemaId.orElse(0)));
      GenericRowData row = keyRow(message);
      value.readWhole(bytes, row);
      finish(message, row, rows);
    }
  }

  /**
   * Hands out the row of one object of the message's value, which is already on the tape.
   *
   * @param stated what the value's schema says, if it has one
   */
  public void decodeParsed(
      Message message, int object, Shape stated, Consumer<GenericRowData> rows) {
    value.begin(message, stated);
    decodeObject(message, Objects.requireNonNull(message.value()), object, rows);
  }

  /** Hands out one row of key and metadata columns, without looking at the value. */
  public void decodeKey(Message message, Consumer<GenericRowData> rows) {
    finish(message, keyRow(message), rows);
  }

  private void decodeObject(
      Message message, ByteBuffer bytes, int object, Consumer<GenericRowData> rows) {
    GenericRowData row = keyRow(message);
    value.readObject(bytes, object, row);
    finish(message, row, rows);
  }

  /** Whether the array that is the tape's document holds nothing but objects. */
  public static boolean holdsOnlyObjects(JsonTape tape) {
    int end = tape.next(JsonTape.ROOT);
    for (int item = tape.firstChild(JsonTape.ROOT); item < end; item = tape.next(item)) {
      if (tape.kind(item) != JsonKind.OBJECT) {
        return false;
      }
    }
    return true;
  }

  private GenericRowData keyRow(Message message) {
    fits = true;
    GenericRowData row = new GenericRowData(selected.size());
    ByteBuffer stored = message.key();
    if (stored == null || !layout.hasKey(message)) {
      key.note(Trait.NULL);
    } else if (readsKeys) {
      ByteBuffer bytes = key.begin(message, stored);
      if (!layout.wholeKey() && key.parse(bytes) == JsonKind.OBJECT) {
        key.readObject(bytes, JsonTape.ROOT, row);
        if (fits && guardsPrimaryKey && !key.canBePrimaryKey()) {
          reject(
              new Misfit(
                  layout.keyColumns().get(0),
                  message.position(),
                  "the key " + RawBytes.preview(bytes)));
        }
      } else {
        key.readWhole(bytes, row);
      }
    }
    if (partitionAt >= 0) {
      row.setField(partitionAt, message.partition());
    }
    if (offsetAt >= 0) {
      row.setField(offsetAt, message.offset());
    }
    if (timestampAt >= 0) {
      row.setField(timestampAt, TimestampData.fromEpochMillis(message.timestamp()));
    }
    return row;
  }

  private void finish(Message message, GenericRowData row, Consumer<GenericRowData> rows) {
    for (int position : required) {
      TableColumn column = selected.get(position);
      boolean excused = row.getRowKind() == RowKind.DELETE && column.origin().isValue();
      if (fits && row.isNullAt(position) && !excused) {
        reject(new Misfit(column, message.position(), "no value"));
      }
    }
    if (fits) {
      rows.accept(row);
    }
  }

  private void reject(Misfit misfit) {
    fits = false;
    onMisfit.accept(misfit);
  }

  /** The layout's shape, with all that was learned since. */
  public TopicShape shape() {
    return layout.shape().merge(new TopicShape(key.shape(), value.shape(), 0));
  }

  /** Grows whenever {@link #shape} may have changed, and costs nothing to ask. */
  public long lessons() {
    return key.lessons() + value.lessons();
  }

  /** Grows whenever a value other than null is met that the layout has no column for. */
  public long unplaced() {
    return key.unplaced() + value.unplaced();
  }

  public UnparsedValues unparsed() {
    return unparsed;
  }
}
