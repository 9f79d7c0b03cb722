package dev.weir.result;

import dev.weir.problem.Cancellation;
import java.util.Objects;
import java.util.function.IntBinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Filters and sorts rows by their whole values. */
public final class RowArranger {
  /** Text is sorted in memory by this much of it; ties are settled by reading the rows again. */
  private static final int SORT_KEY_CHARS = 100;

  private final ValueText text;
  private final Cancellation cancellation;

  public RowArranger(ValueText text, Cancellation cancellation) {
    this.text = text;
    this.cancellation = cancellation;
  }

  /** The rows in which some value's text holds the words, in any case. */
  public RowSet filter(RowSet rows, String words) {
    Matcher sought =
        Pattern.compile(words, Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
            .matcher("");
    return rows.pick(
        IntStream.range(0, rows.size()).filter(i -> matches(rows.row(i), sought)).toArray());
  }

  private boolean matches(ResultRow row, Matcher sought) {
    cancellation.throwIfCancelled();
    for (Object value : row.values()) {
      if (value != null && sought.reset(text.of(value)).find()) {
        return true;
      }
    }
    return false;
  }

  /** Stable, with NULL last in both directions. */
  public RowSet sort(RowSet rows, int column, boolean descending) {
    @Nullable Object[] keys = new Object[rows.size()];
    int[] order = new int[keys.length];
    for (int i = 0; i < keys.length; i++) {
      cancellation.throwIfCancelled();
      keys[i] = key(rows.row(i).values().get(column), SORT_KEY_CHARS);
      order[i] = i;
    }
    IntBinaryOperator comparator =
        (a, b) -> {
          Object left = keys[a];
          Object right = keys[b];
          if (left == null || right == null) {
            return Boolean.compare(left == null, right == null);
          }
          int result = compare(left, right);
          if (result == 0 && left instanceof String key && key.length() > SORT_KEY_CHARS) {
            result = compare(wholeKey(rows, a, column), wholeKey(rows, b, column));
          }
          return descending ? -result : result;
        };
    mergeSort(order.clone(), order, 0, order.length, comparator);
    return rows.pick(order);
  }

  // The JDK sorts by a comparator only what is boxed, and a million boxes pause the window.
  private void mergeSort(int[] from, int[] to, int start, int end, IntBinaryOperator comparator) {
    if (end - start < 2) {
      return;
    }
    cancellation.throwIfCancelled();
    int middle = (start + end) >>> 1;
    mergeSort(to, from, start, middle, comparator);
    mergeSort(to, from, middle, end, comparator);
    int left = start;
    int right = middle;
    for (int i = start; i < end; i++) {
      boolean takeLeft =
          right == end || (left < middle && comparator.applyAsInt(from[left], from[right]) <= 0);
      to[i] = from[takeLeft ? left++ : right++];
    }
  }

  private Object wholeKey(RowSet rows, int row, int column) {
    return text.of(Objects.requireNonNull(rows.row(row).values().get(column)));
  }

  private @Nullable Object key(@Nullable Object value, int chars) {
    boolean byValue = value == null || (value instanceof Comparable && !(value instanceof String));
    return value == null || byValue ? value : text.beginning(value, chars);
  }

  @SuppressWarnings("unchecked") // The values of one column are of one class.
  private static int compare(Object left, Object right) {
    return Integer.signum(((Comparable<Object>) left).compareTo(right));
  }
}
