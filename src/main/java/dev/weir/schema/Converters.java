package dev.weir.schema;

import static dev.weir.schema.Converter.MISFIT;

import dev.weir.problem.ProblemException;
import dev.weir.schema.json.FieldIndex;
import dev.weir.schema.json.JsonKind;
import dev.weir.schema.json.JsonTape;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeUtils;
import org.jspecify.annotations.Nullable;

/** Builds the converter of one column, down through its arrays, rows and maps. */
final class Converters {
  private final Cursor cursor;
  private final JsonTape tape;
  private final boolean declared;

  Converters(Cursor cursor, boolean declared) {
    this.cursor = cursor;
    this.tape = cursor.tape;
    this.declared = declared;
  }

  Converter of(LogicalType type, Observer observer) {
    Converter present =
        switch (type.getTypeRoot()) {
          case ARRAY -> array((ArrayType) type, observer);
          case ROW -> row((RowType) type, observer);
          case MAP -> map((MapType) type, observer);
          default -> new ScalarConverter(cursor, type, observer, declared);
        };
    Object absent = type.isNullable() ? null : MISFIT;
    return token -> {
      if (tape.kind(token) != JsonKind.NULL) {
        return present.convert(token);
      }
      observer.note(Trait.NULL.bit());
      return absent;
    };
  }

  private Converter array(ArrayType type, Observer observer) {
    Converter element = of(type.getElementType(), observer.element());
    // Flink hands such an array on as it is, so it must be of its elements' class.
    Object[] none =
        (Object[])
            Array.newInstance(LogicalTypeUtils.toInternalConversionClass(type.getElementType()), 0);
    return token -> {
      if (tape.kind(token) != JsonKind.ARRAY) {
        return refuse(observer, token);
      }
      observer.note(Trait.ARRAY.bit());
      List<@Nullable Object> items = new ArrayList<>();
      for (int item = tape.firstChild(token); item < tape.next(token); item = tape.next(item)) {
        items.add(element.convert(item));
      }
      return items.contains(MISFIT) ? MISFIT : new GenericArrayData(items.toArray(none));
    };
  }

  private Converter row(RowType type, Observer observer) {
    FieldIndex index = observer.index();
    int arity = type.getFieldCount();
    Converter[] converters = new Converter[arity];
    Map<Integer, Integer> positions = new HashMap<>();
    @Nullable Object[] absent = new Object[arity];
    for (int position = 0; position < arity; position++) {
      int ordinal = index.ordinal(type.getFieldNames().get(position));
      positions.put(ordinal, position);
      converters[position] = of(type.getTypeAt(position), observer.field(ordinal));
      absent[position] = type.getTypeAt(position).isNullable() ? null : MISFIT;
    }
    return token -> {
      if (tape.kind(token) != JsonKind.OBJECT) {
        return refuse(observer, token);
      }
      @Nullable Object[] values = absent.clone();
      int count = observer.enterObject(token);
      for (int i = 0; i < count; i++) {
        Integer position = positions.get(index.foundOrdinal(i));
        if (position == null) {
          observer.field(index.foundOrdinal(i)).observe(index.foundValue(i));
          cursor.unplaced += tape.kind(index.foundValue(i)) == JsonKind.NULL ? 0 : 1;
        } else {
          values[position] = converters[position].convert(index.foundValue(i));
        }
      }
      return Arrays.asList(values).contains(MISFIT) ? MISFIT : GenericRowData.of(values);
    };
  }

  private Converter map(MapType type, Observer observer) {
    if (!type.getKeyType().is(LogicalTypeFamily.CHARACTER_STRING)) {
      throw new ProblemException("A JSON object reads as a MAP with STRING keys, not as " + type);
    }
    // The values of a declared map are no one field's, so what they teach is let go.
    Converter value =
        of(
            type.getValueType(),
            declared ? new Observer(cursor, Shape.UNSEEN, 1) : observer.element());
    return token -> {
      if (tape.kind(token) != JsonKind.OBJECT
          || !(declared || cursor.stated || tape.isEmpty(token))) {
        return refuse(observer, token);
      }
      Map<StringData, @Nullable Object> entries = new LinkedHashMap<>();
      int end = tape.next(token);
      for (int name = tape.firstChild(token); name < end; name = tape.next(tape.next(name))) {
        entries.put(StringData.fromBytes(tape.utf8(name)), value.convert(tape.next(name)));
      }
      return entries.containsValue(MISFIT) ? MISFIT : new GenericMapData(entries);
    };
  }

  private static Object refuse(Observer observer, int token) {
    observer.observe(token);
    return MISFIT;
  }
}
