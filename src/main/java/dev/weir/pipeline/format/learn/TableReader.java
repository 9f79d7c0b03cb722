package dev.weir.pipeline.format.learn;

import dev.weir.pipeline.table.DirtyException;
import dev.weir.pipeline.table.SourceTable;
import dev.weir.pipeline.table.TableId;
import dev.weir.pipeline.table.TableSchema;
import dev.weir.schema.Message;
import dev.weir.schema.MessageDecoder;
import dev.weir.schema.Misfit;
import dev.weir.schema.Shape;
import dev.weir.schema.TableLayout;
import dev.weir.schema.TopicShape;
import dev.weir.schema.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.flink.table.data.GenericRowData;
import org.jspecify.annotations.Nullable;

/**
 * Reads one table's rows and changes its columns as they demand. What a message teaches holds only
 * once {@link #commit} is called.
 */
final class TableReader {
  /** In place of an object's token: the message has no value. */
  static final int TOMBSTONE = -1;

  private final TableId id;
  private final TableRules rules;
  private final TableSchema initial;
  private final Tables.Setting setting;
  private final Consumer<GenericRowData> onRow = this::take;
  private final List<Misfit> misfits = new ArrayList<>();

  private Version version;
  private @Nullable Version committed;
  private @Nullable MessageDecoder decoder;
  private long lessonsTaken;
  private boolean frozen;
  private boolean trimmed;
  private @Nullable GenericRowData row;
  private Map<String, String> lastStated = Map.of();

  private record Version(Columns columns, SourceTable table) {}

  /** With no knowledge, the table is new and exists only once it is committed. */
  TableReader(
      TableId id,
      TableRules rules,
      TableSchema initial,
      @Nullable Knowledge known,
      Tables.Setting setting) {
    this.id = id;
    this.rules = rules;
    this.initial = initial;
    this.setting = setting;
    Columns columns = columns(known == null ? rules.start() : known);
    version = new Version(columns, tableOf(columns));
    if (known != null) {
      commit();
    }
  }

  SourceTable table() {
    return version.table();
  }

  Knowledge knowledge() {
    return version.columns().knowledge();
  }

  boolean isUpsert() {
    return rules.upsert();
  }

  /** Whether the last row had fields that a static schema left out. */
  boolean trimmed() {
    return trimmed;
  }

  /** Whether there is anything to commit or to roll back. */
  @SuppressWarnings("ReferenceEquality")
  boolean isPending() {
    return version != committed;
  }

  void commit() {
    committed = version;
    frozen =
        rules.isStatic()
            && (!setting.sampling() || !initial.fields().isEmpty() || rules.isWrittenOut());
  }

  /** Forgets what was met since the last commit. Returns whether the table is left at all. */
  boolean rollBack() {
    if (committed == null) {
      return false;
    } else if (isPending() || (decoder != null && decoder.lessons() != lessonsTaken)) {
      version = committed;
      decoder = null;
      lastStated = Map.of();
    }
    return true;
  }

  /** Takes in what a database says of the table. A dialect repeats the instance of its types. */
  @SuppressWarnings("ReferenceEquality")
  void state(Map<String, String> types, List<String> key) {
    if (types != lastStated || (!key.isEmpty() && !key.equals(knowledge().key()))) {
      lastStated = types;
      Knowledge told = knowledge().stating(frozen ? Map.of() : types, key);
      if (!told.equals(knowledge())) {
        adopt(told);
      }
    }
  }

  boolean keepAsText(String column) {
    SourceTable before = table();
    adopt(knowledge().keepingAsText(column));
    commit();
    return !table().equals(before);
  }

  /** The row of an object on the tape, in the columns that {@link #table} has afterwards. */
  @Nullable GenericRowData read(Message message, int object, Shape stated) {
    while (true) {
      MessageDecoder reading = decoder();
      long unplaced = reading.unplaced();
      row = null;
      misfits.clear();
      if (object == TOMBSTONE) {
        reading.decode(message, onRow);
      } else {
        reading.decodeParsed(message, object, stated, onRow);
      }
      trimmed = frozen && reading.unplaced() != unplaced;
      if ((misfits.isEmpty() && reading.lessons() == lessonsTaken) || !learn(reading)) {
        return row;
      }
    }
  }

  private void take(GenericRowData decoded) {
    row = decoded;
  }

  /** Returns whether the row must be read again, in other columns. */
  private boolean learn(MessageDecoder reading) {
    TopicShape met = reading.shape();
    if (rules.envelope() == TableRules.Envelope.KEY_FIELDS && met.key().unparsed() != null) {
      throw new DirtyException("has a key that is not a JSON object, as 'key.format' demands");
    }
    Columns before = version.columns();
    Knowledge taught = knowledge().withShape(met);
    for (Misfit misfit : misfits) {
      String column = misfit.column().name();
      if (frozen || (misfit.column().declared() && !before.mayWiden(column))) {
        throw refusal(misfit);
      } else if (misfit.column().declared()) {
        taught = taught.outgrowing(column);
      }
    }
    if (!frozen) {
      adopt(taught);
      checkLimits(met, before);
    }
    if (decoder != null && !misfits.isEmpty()) {
      if (taught.equals(before.knowledge())) {
        throw refusal(misfits.get(0));
      }
      decoder = null;
    }
    lessonsTaken = reading.lessons();
    return decoder == null;
  }

  private void checkLimits(TopicShape met, Columns before) {
    List<String> key = before.schema().primaryKey();
    if (met.value().objects().facts().has(Trait.OVERSIZED)
        || table().schema().fields().size() > Shape.MAX_COLUMNS) {
      throw new DirtyException(
          String.format(
              Locale.ROOT, "would give table %s more than %,d columns", id, Shape.MAX_COLUMNS));
    } else if (isUpsert() && !key.isEmpty() && !key.equals(table().schema().primaryKey())) {
      throw new DirtyException("has a key that does not fit the primary key " + key);
    }
  }

  private static DirtyException refusal(Misfit misfit) {
    return new DirtyException(
        "has %s for `%s`, which is %s"
            .formatted(
                misfit.value(), misfit.column().name(), misfit.column().type().asSummaryString()));
  }

  private void adopt(Knowledge changed) {
    Columns columns = columns(changed);
    SourceTable table = tableOf(columns);
    boolean sameTable = table.equals(table());
    if (!sameTable || !columns.layout().columns().equals(version.columns().layout().columns())) {
      decoder = null;
    }
    version = new Version(columns, sameTable ? table() : table);
  }

  private Columns columns(Knowledge known) {
    return new Columns(rules, initial, known, setting.sampling());
  }

  private SourceTable tableOf(Columns columns) {
    return new SourceTable(id, columns.schema(), setting.changes() || columns.layout().upsert());
  }

  private MessageDecoder decoder() {
    if (decoder == null) {
      TableLayout layout = version.columns().layout();
      boolean withKeys = rules.envelope() != TableRules.Envelope.NOTHING;
      decoder =
          new MessageDecoder(layout, layout.columns(), misfits::add, setting.tape(), withKeys);
      lessonsTaken = 0;
    }
    return decoder;
  }
}
