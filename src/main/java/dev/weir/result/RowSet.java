package dev.weir.result;

import java.util.List;

/** Rows that no longer change, in an order. Any thread may read them. */
public interface RowSet {
  RowSet EMPTY = of(List.of(), 0);

  int size();

  /** How many rows the result has; more than {@link #size} if this is only part of it. */
  long total();

  ResultRow row(int index);

  /** The row for display: in a very large one, long values are only their beginning. */
  ResultRow preview(int index);

  static RowSet of(List<ResultRow> rows, long total) {
    return new RowSet() {
      @Override
      public int size() {
        return rows.size();
      }

      @Override
      public long total() {
        return total;
      }

      @Override
      public ResultRow row(int index) {
        return rows.get(index);
      }

      @Override
      public ResultRow preview(int index) {
        return rows.get(index);
      }
    };
  }

  /** The rows at these indexes, in that order. */
  default RowSet pick(int[] indexes) {
    RowSet all = this;
    return new RowSet() {
      @Override
      public int size() {
        return indexes.length;
      }

      @Override
      public long total() {
        return all.total();
      }

      @Override
      public ResultRow row(int index) {
        return all.row(indexes[index]);
      }

      @Override
      public ResultRow preview(int index) {
        return all.preview(indexes[index]);
      }
    };
  }
}
