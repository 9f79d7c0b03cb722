package dev.weir.pipeline.transform;

import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** Lets a filter and the output share a computed value, which may be random or slow. */
final class RowMemory {
  private long currentRow;

  void nextRow() {
    currentRow++;
  }

  Value remembering(Value value) {
    return value.readBy(
        new Value.Reader() {
          private long readInRow = -1;
          private @Nullable Object last;

          @Override
          public @Nullable Object read(RowData row, RowData metadata) {
            if (readInRow != currentRow) {
              last = value.reader().read(row, metadata);
              readInRow = currentRow;
            }
            return last;
          }
        });
  }
}
