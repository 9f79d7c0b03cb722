package dev.weir.schema;

import dev.weir.problem.ProblemException;
import dev.weir.schema.json.JsonKind;
import dev.weir.schema.json.JsonTape;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.jspecify.annotations.Nullable;

/** Reads the keys, or the values, of messages into their columns. */
final class PartReader {
  private final Cursor cursor;
  private final boolean isKey;
  private final Observer objects;
  private final Observer unparsed;
  private final FieldReader fields;
  private final Consumer<Misfit> onMisfit;
  private final Transcoder transcoder;
  private final Set<Shape> told = Collections.newSetFromMap(new IdentityHashMap<>());
  private Shape lastTold = Stated.NOTHING;
  private @Nullable TableColumn rawColumn;
  private int rawPosition;
  private boolean primaryKey = true;
  private long lessonsChecked;

  PartReader(
      boolean isKey,
      JsonTape tape,
      TableLayout layout,
      List<TableColumn> selected,
      Consumer<Misfit> onMisfit) {
    this.cursor = new Cursor(tape);
    this.isKey = isKey;
    this.onMisfit = onMisfit;
    PartShape known = isKey ? layout.shape().key() : layout.shape().value();
    objects = new Observer(cursor, known.objects(), 0);
    unparsed = new Observer(cursor, known.unparsed() == null ? Shape.UNSEEN : known.unparsed(), 0);
    LayoutOptions.Part options = isKey ? layout.options().key() : layout.options().value();
    cursor.allText = options.primitiveAsString();
    cursor.nestingMatters = options.nestedAsRow();
    fields = new FieldReader(cursor, objects, options.flatten(), this::reportMisfit);
    TableColumn.Origin field = isKey ? TableColumn.Origin.KEY : TableColumn.Origin.VALUE;
    TableColumn.Origin raw = isKey ? TableColumn.Origin.RAW_KEY : TableColumn.Origin.RAW_VALUE;
    layout.columns().stream().filter(column -> column.origin() == field).forEach(fields::know);
    for (int position = 0; position < selected.size(); position++) {
      TableColumn column = selected.get(position);
      if (column.origin() == field) {
        fields.select(column, position);
      } else if (column.origin() == raw) {
        selectRaw(column, position);
      }
    }
    Set<String> wanted =
        selected.stream()
            .filter(column -> column.origin() == field)
            .map(column -> column.path().get(0))
            .collect(Collectors.toSet());
    // All of a key's fields decide whether it can be a primary key.
    boolean whole = isKey || rawColumn != null;
    transcoder = options.format().open(name -> whole || wanted.contains(name));
  }

  private void selectRaw(TableColumn column, int position) {
    if (!column
        .type()
        .isAnyOf(LogicalTypeFamily.CHARACTER_STRING, LogicalTypeFamily.BINARY_STRING)) {
      throw new ProblemException(
          "`%s` holds unparsed bytes, so it is STRING or BYTES; CAST it to get %s."
              .formatted(column.name(), column.type()));
    }
    rawColumn = column;
    rawPosition = position;
  }

  /** Starts on a message's part, and returns its text. */
  ByteBuffer begin(Message message, ByteBuffer part) {
    Transcoder.Transcript transcript = transcoder.read(part, message);
    begin(message, transcript == null ? Stated.NOTHING : transcript.stated());
    return transcript == null ? part : transcript.text();
  }

  /** Starts on a part that is text already, and whose schema stated this. */
  @SuppressWarnings("ReferenceEquality") // Parts of one schema share the instance.
  void begin(Message message, Shape stated) {
    cursor.message = message;
    if (stated != lastTold) {
      lastTold = stated;
      cursor.stated = stated.facts().has(Trait.STATED);
      if (told.add(stated)) {
        objects.state(stated);
      }
    }
  }

  /** Returns the kind of the part's JSON, or null if it is not JSON. */
  @Nullable JsonKind parse(ByteBuffer part) {
    return cursor.tape.parse(part) ? cursor.tape.kind(JsonTape.ROOT) : null;
  }

  JsonTape tape() {
    return cursor.tape;
  }

  /** Notes that the part was an ARRAY of objects, or NULL. */
  void note(Trait trait) {
    objects.note(trait.bit());
  }

  void readObject(ByteBuffer part, int object, GenericRowData row) {
    fields.readFields(object, row);
    // Fields past the limit on columns can still be had from the whole text.
    if (objects.index().refusedName()) {
      cursor.unplaced++;
      readWhole(part, row);
    }
  }

  /** Once a key has ruled that out, the key columns no longer tell all keys apart. */
  boolean canBePrimaryKey() {
    if (cursor.lessons != lessonsChecked) {
      lessonsChecked = cursor.lessons;
      primaryKey = objects.shape().canBePrimaryKey();
    }
    return primaryKey;
  }

  void readWhole(ByteBuffer part, GenericRowData row) {
    boolean text = RawBytes.isText(part, isKey);
    unparsed.note(text ? Trait.TEXT.bit() : Trait.TEXT.bit() | Trait.BINARY.bit());
    if (rawColumn == null) {
      return;
    }
    if (rawColumn.type().is(LogicalTypeFamily.BINARY_STRING)) {
      row.setField(rawPosition, Message.bytes(part));
    } else if (text) {
      row.setField(rawPosition, StringData.fromBytes(Message.bytes(part)));
    } else {
      onMisfit.accept(new Misfit(rawColumn, cursor.message.position(), RawBytes.preview(part)));
    }
  }

  private void reportMisfit(TableColumn column, int token) {
    JsonTape tape = cursor.tape;
    int quote = tape.kind(token).isString() ? 1 : 0;
    int start = tape.start(token) - quote;
    ByteBuffer json = ByteBuffer.wrap(tape.bytes(), start, tape.end(token) + quote - start);
    onMisfit.accept(new Misfit(column, cursor.message.position(), RawBytes.preview(json)));
  }

  long lessons() {
    return cursor.lessons;
  }

  long unplaced() {
    return cursor.unplaced;
  }

  PartShape shape() {
    return new PartShape(objects.shape(), unparsed.has(Trait.TEXT) ? unparsed.shape() : null);
  }
}
