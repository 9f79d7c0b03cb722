package dev.weir.result;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** The table that a changelog describes, in bounded memory: past a limit, the oldest rows go. */
public final class LiveResult implements RowStore {
  private static final long MOST_BYTES = 64L << 20;

  /** A place in the table, which an update keeps. */
  private static final class Slot {
    ResultRow row;
    long bytes;

    Slot(ResultRow row) {
      this.row = row;
    }
  }

  private final int mostRows;
  private final boolean updating;
  private final Set<Slot> slots = new LinkedHashSet<>();
  private final Map<Row, Deque<Slot>> byValues = new HashMap<>();
  private @Nullable Slot vacated;
  private long bytes;
  private long total;

  /** Only an updating result takes rows back, and pays for finding them. */
  public LiveResult(int mostRows, boolean updating) {
    this.mostRows = mostRows;
    this.updating = updating;
  }

  @Override
  public synchronized void add(List<ResultRow> rows) {
    for (ResultRow row : rows) {
      Slot reusable = vacated;
      vacated = null;
      boolean inPlace = reusable != null && row.kind() == RowKind.UPDATE_AFTER;
      if (!inPlace) {
        slots.remove(reusable);
      }
      if (row.kind() == RowKind.UPDATE_BEFORE || row.kind() == RowKind.DELETE) {
        retract(row);
      } else {
        fill(inPlace && reusable != null ? reusable : new Slot(row), row);
      }
    }
  }

  private void retract(ResultRow row) {
    total--;
    Deque<Slot> equal = byValues.get(key(row));
    if (equal != null) {
      vacated = equal.getLast();
      forget(vacated);
    }
  }

  private void fill(Slot slot, ResultRow row) {
    total++;
    slot.row = row;
    slot.bytes = weigh(row.values().toArray());
    bytes += slot.bytes;
    slots.add(slot);
    if (updating) {
      byValues.computeIfAbsent(key(row), key -> new ArrayDeque<>(1)).add(slot);
    }
    while (slots.size() > mostRows || (bytes > MOST_BYTES && slots.size() > 1)) {
      Slot oldest = slots.iterator().next();
      slots.remove(oldest);
      forget(oldest);
    }
  }

  private void forget(Slot slot) {
    bytes -= slot.bytes;
    if (updating) {
      byValues.computeIfPresent(
          key(slot.row),
          (key, equal) -> {
            boolean removed = equal.peekFirst() == slot;
            if (removed) {
              equal.removeFirst();
            } else {
              equal.removeLastOccurrence(slot);
            }
            return equal.isEmpty() ? null : equal;
          });
    }
  }

  /** Flink's row compares arrays and maps by their content. */
  private static Row key(ResultRow row) {
    return Row.of(row.values().toArray());
  }

  private static long weigh(@Nullable Object value) {
    long weight = 24;
    if (value instanceof String text) {
      weight += text.length();
    } else if (value instanceof byte[] content) {
      weight += content.length;
    } else if (value instanceof Object[] elements) {
      for (Object element : elements) {
        weight += weigh(element);
      }
    } else if (value instanceof Map<?, ?> map) {
      weight += weigh(map.keySet().toArray()) + weigh(map.values().toArray());
    } else if (value instanceof Row row) {
      for (int i = 0; i < row.getArity(); i++) {
        weight += weigh(row.getField(i));
      }
    }
    return weight;
  }

  @Override
  public synchronized RowSet snapshot() {
    List<ResultRow> rows = new ArrayList<>(slots.size());
    for (Slot slot : slots) {
      if (slot != vacated) {
        rows.add(slot.row);
      }
    }
    return RowSet.of(rows, total);
  }

  @Override
  public void replay(RowSink sink) throws IOException {
    RowSet rows = snapshot();
    for (int i = 0; i < rows.size(); i++) {
      sink.write(rows.row(i));
    }
  }

  @Override
  public synchronized void close() {
    slots.clear();
    byValues.clear();
  }
}
