package dev.weir.schema;

import dev.weir.schema.json.FieldIndex;
import dev.weir.schema.json.JsonKind;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.jspecify.annotations.Nullable;

/**
 * What a read does with one place in a message: converts it for a selected column, passes over it
 * for a column that is not selected, and observes it where the table has no column yet.
 */
final class FieldReader {
  private final Cursor cursor;
  private final Observer observer;
  private final boolean flatten;
  private final ObjIntConsumer<TableColumn> onMisfit;

  /** By ordinal in the observer's index. */
  private @Nullable FieldReader[] children = new FieldReader[0];

  private boolean hasColumn;
  private @Nullable Target target;

  private record Target(TableColumn column, int position, Converter converter) {}

  /** The consumer hears of each column, and token, that do not fit together. */
  FieldReader(
      Cursor cursor, Observer observer, boolean flatten, ObjIntConsumer<TableColumn> onMisfit) {
    this.cursor = cursor;
    this.observer = observer;
    this.flatten = flatten;
    this.onMisfit = onMisfit;
  }

  /** Marks a column of the table, so that its values are not mistaken for news. */
  void know(TableColumn column) {
    descend(column.path()).hasColumn = true;
  }

  void select(TableColumn column, int position) {
    FieldReader reader = descend(column.path());
    Converter converter =
        new Converters(cursor, column.declared()).of(column.type(), reader.observer);
    reader.target = new Target(column, position, converter);
  }

  private FieldReader descend(List<String> path) {
    FieldReader reader = this;
    for (String name : path) {
      reader = reader.child(reader.observer.index().ordinal(name));
    }
    return reader;
  }

  private FieldReader child(int ordinal) {
    if (ordinal >= children.length) {
      children = Arrays.copyOf(children, Math.max(ordinal + 1, children.length * 2));
    }
    FieldReader child = children[ordinal];
    if (child == null) {
      child = new FieldReader(cursor, observer.field(ordinal), flatten, onMisfit);
      children[ordinal] = child;
    }
    return child;
  }

  void readFields(int object, GenericRowData row) {
    FieldIndex index = observer.index();
    int count = observer.enterObject(object);
    for (int i = 0; i < count; i++) {
      int ordinal = index.foundOrdinal(i);
      FieldReader child = ordinal < children.length ? children[ordinal] : null;
      if (child == null) {
        observeUnplaced(observer.field(ordinal), index.foundValue(i));
      } else if (child.target != null || flatten) {
        child.read(index.foundValue(i), row);
      }
    }
  }

  private void read(int token, GenericRowData row) {
    if (flatten && cursor.tape.kind(token) == JsonKind.OBJECT) {
      if (children.length > 0) {
        readFields(token, row);
      } else {
        observer.observe(token);
      }
      if (target != null && holdsObject(target.column(), token)) {
        convert(target, token, row);
      } else if (children.length == 0) {
        cursor.unplaced++;
      }
    } else if (target != null) {
      convert(target, token, row);
    } else if (!hasColumn) {
      observeUnplaced(observer, token);
    }
  }

  private void observeUnplaced(Observer place, int token) {
    place.observe(token);
    if (cursor.tape.kind(token) != JsonKind.NULL) {
      cursor.unplaced++;
    }
  }

  /** When flattening, an object's values belong to its fields' columns, unless it can have none. */
  private boolean holdsObject(TableColumn column, int object) {
    return column.declared()
        || observer.has(Trait.OVERSIZED)
        || (cursor.tape.isEmpty(object) && column.type().is(LogicalTypeFamily.CHARACTER_STRING));
  }

  private void convert(Target into, int token, GenericRowData row) {
    Object value = into.converter().convert(token);
    if (value == Converter.MISFIT) {
      onMisfit.accept(into.column(), token);
    } else {
      row.setField(into.position(), value);
    }
  }
}
