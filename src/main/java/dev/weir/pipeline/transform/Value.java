package dev.weir.pipeline.transform;

import dev.weir.pipeline.table.Field;
import java.util.Set;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/**
 * A column that a rule can read or give, and the way to its value.
 *
 * @param copyOf the source column that it is, unchanged
 * @param sources the source columns that it depends on, whether the table has them or not
 * @param isAbsent whether it is always NULL, and so has no type yet
 */
record Value(
    Field field, Reader reader, @Nullable String copyOf, Set<String> sources, boolean isAbsent) {
  /** Gives the value in Flink's internal form. */
  interface Reader {
    @Nullable Object read(RowData row, RowData metadata);
  }

  String name() {
    return field.name();
  }

  Value named(String name) {
    return new Value(
        new Field(name, field.type(), field.basis()), reader, copyOf, sources, isAbsent);
  }

  Value readBy(Reader other) {
    return new Value(field, other, copyOf, sources, isAbsent);
  }
}
