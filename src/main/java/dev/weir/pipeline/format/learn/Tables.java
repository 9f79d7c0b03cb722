package dev.weir.pipeline.format.learn;

import dev.weir.pipeline.table.DirtyException;
import dev.weir.pipeline.table.SourceTable;
import dev.weir.pipeline.table.TableId;
import dev.weir.pipeline.table.TableSchema;
import dev.weir.schema.Message;
import dev.weir.schema.PartFormat;
import dev.weir.schema.Shape;
import dev.weir.schema.Stated;
import dev.weir.schema.Transcoder;
import dev.weir.schema.json.JsonTape;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * The source tables that one thread has met. Reading a message's rows ends with either {@link
 * #commit} or {@link #rollBack}, so that a dirty message teaches nothing.
 */
public final class Tables {
  /** Most source tables in one pipeline. */
  public static final int MAX_TABLES = 2_000;

  private static final TableSchema UNDECLARED = TableSchema.of(List.of(), List.of());

  /**
   * What all tables of one decoder share.
   *
   * @param tape where the decoder parses the objects that become rows
   * @param changes whether rows may be updates and deletes
   */
  public record Setting(JsonTape tape, boolean sampling, boolean changes) {}

  private final TableRules.Book rules;
  private final Map<TableId, TableSchema> initial;
  private final Setting setting;
  private final Map<TableId, TableReader> readers = new LinkedHashMap<>();
  private final List<TableReader> touched = new ArrayList<>();
  private @Nullable TableId lastId;
  private @Nullable TableReader last;
  private boolean trimmed;
  private final Map<TableId, Transcoder> transcoders = new HashMap<>();
  private @Nullable TableId lastStream;
  private Transcoder transcoder = PartFormat.PLAIN.open(field -> true);
  private Shape stated = Stated.NOTHING;
  private long trimmedMessages;
  private byte @Nullable [] memory;

  /** The tables of the initial schemas exist from the start. */
  public Tables(
      TableRules.Book rules,
      Map<TableId, TableSchema> initial,
      Setting setting,
      List<byte[]> memories) {
    this.rules = rules;
    this.initial = initial;
    this.setting = setting;
    Map<TableId, Knowledge> known = Memory.read(memories);
    initial.keySet().forEach(id -> known.putIfAbsent(id, Knowledge.NONE));
    known.forEach((id, knowledge) -> readers.put(id, newReader(id, knowledge)));
  }

  /** Whether a message with no value deletes a row of this table. */
  public boolean isUpsert(TableId id) {
    TableReader reader = readers.get(id);
    return reader == null ? rules.of(id).upsert() : reader.isUpsert();
  }

  /** Whether the value is one to read, which in some formats an empty one is. */
  public boolean hasValue(TableId stream, Message message) {
    return message.hasValue() || rules.of(stream).value().format().holds(message.value());
  }

  /** Takes in the types, in SQL, and the key that a database gives a table's fields. */
  public void state(TableId id, Map<String, String> types, List<String> key) {
    reader(id).state(types, key);
  }

  /** The text of a value from this stream. Its rows have the types that its schema states. */
  @SuppressWarnings("ReferenceEquality") // A feed repeats the instance, which spares the hashing.
  public ByteBuffer textOf(TableId stream, Message message, ByteBuffer value) {
    if (stream != lastStream) {
      transcoder =
          transcoders.computeIfAbsent(
              stream, id -> rules.of(id).value().format().open(field -> true));
      lastStream = stream;
    }
    Transcoder.Transcript transcript = transcoder.read(value, message);
    stated = transcript == null ? Stated.NOTHING : transcript.stated();
    return transcript == null ? value : transcript.text();
  }

  /** Hands out the row of an object on the tape. */
  public void read(
      TableId id,
      Message message,
      int object,
      RowKind kind,
      BiConsumer<SourceTable, RowData> rows) {
    TableReader reader = reader(id);
    GenericRowData row = reader.read(message, object, stated);
    trimmed |= reader.trimmed();
    if (row != null) {
      row.setRowKind(kind);
      rows.accept(reader.table(), row);
    }
  }

  /** Hands out the delete that a message with no value stands for. */
  public void delete(TableId id, Message message, BiConsumer<SourceTable, RowData> rows) {
    // A table that has never had a key has no row to delete, and must not be made without one.
    if (readers.containsKey(id) || !rules.of(id).start().shape().key().neverMet()) {
      read(id, message, TableReader.TOMBSTONE, RowKind.DELETE, rows);
    }
  }

  public void commit() {
    for (int i = 0; i < touched.size(); i++) {
      if (touched.get(i).isPending()) {
        touched.get(i).commit();
        memory = null;
      }
    }
    trimmedMessages += trimmed ? 1 : 0;
    endMessage();
  }

  public void rollBack() {
    for (TableReader reader : touched) {
      if (!reader.rollBack()) {
        readers.remove(reader.table().id());
      }
    }
    lastId = null;
    endMessage();
  }

  private void endMessage() {
    touched.clear();
    trimmed = false;
  }

  public List<SourceTable> all() {
    return readers.values().stream().map(TableReader::table).toList();
  }

  /** Returns whether the table changes by reading an inferred column as STRING. */
  public boolean keepAsText(TableId id, String column) {
    TableReader reader = readers.get(id);
    memory = null;
    return reader != null && reader.keepAsText(column);
  }

  public long trimmedMessages() {
    return trimmedMessages;
  }

  public byte[] memory() {
    if (memory == null) {
      Map<TableId, Knowledge> known = new LinkedHashMap<>();
      readers.forEach((id, reader) -> known.put(id, reader.knowledge()));
      memory = Memory.write(known);
    }
    return memory;
  }

  @SuppressWarnings("ReferenceEquality") // A feed repeats the instance, which spares the hashing.
  private TableReader reader(TableId id) {
    if (last == null || id != lastId) {
      last = readers.computeIfAbsent(id, this::admit);
      lastId = id;
    }
    touched.add(last);
    return last;
  }

  private TableReader admit(TableId id) {
    if (readers.size() >= MAX_TABLES) {
      throw new DirtyException(
          String.format(
              Locale.ROOT,
              "names the table %s, and a pipeline has at most %,d tables",
              id,
              MAX_TABLES));
    }
    return newReader(id, null);
  }

  private TableReader newReader(TableId id, @Nullable Knowledge known) {
    return new TableReader(id, rules.of(id), initial.getOrDefault(id, UNDECLARED), known, setting);
  }
}
