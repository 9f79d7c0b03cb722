package dev.weir.ui.support.grid;

import dev.weir.result.ResultColumn;
import dev.weir.result.ResultRow;
import dev.weir.result.ValueText;
import java.util.BitSet;
import java.util.List;
import org.apache.flink.table.types.logical.LogicalTypeFamily;

/** Where rows and columns are, given the columns' widths and how far the grid is scrolled. */
final class GridLayout {
  static final double ROW_HEIGHT = 22;
  static final double HEADER_HEIGHT = 38;
  static final double PADDING = 8;
  private static final int WIDEST_FITTED = 36;
  private static final int WIDEST_NUMBER = 64;
  private static final int WIDEST_ON_REQUEST = 140;
  private static final int NARROWEST = 4;

  final double charWidth;
  double scrollX;
  double scrollY;
  private double gutter;
  private int[] cells = new int[0];
  private final BitSet sizedByUser = new BitSet();

  GridLayout(double charWidth) {
    this.charWidth = charWidth;
  }

  static boolean isNumeric(ResultColumn column) {
    return column.type().is(LogicalTypeFamily.NUMERIC);
  }

  static String typeName(ResultColumn column) {
    return column.type().copy(true).asSummaryString();
  }

  void reset(List<ResultColumn> columns) {
    sizedByUser.clear();
    cells = new int[columns.size()];
    for (int i = 0; i < cells.length; i++) {
      int name = CellText.width(columns.get(i).name());
      // Two cells are for the sort mark. The type is written smaller than the name.
      int type = Math.min(14, typeName(columns.get(i)).length() * 5 / 6 + 1);
      cells[i] = Math.min(WIDEST_FITTED, Math.max(NARROWEST, Math.max(name + 2, type)));
    }
  }

  /** Widens a column for these rows, unless the user has set its width. */
  void widenFor(int column, List<ResultRow> rows, ValueText text) {
    if (!sizedByUser.get(column)) {
      cells[column] = Math.max(cells[column], widest(column, rows, text, WIDEST_FITTED));
    }
  }

  void fitTo(int column, String name, List<ResultRow> rows, ValueText text) {
    int content = widest(column, rows, text, WIDEST_ON_REQUEST);
    cells[column] = Math.max(CellText.width(name) + 2, content);
    sizedByUser.set(column);
  }

  private static int widest(int column, List<ResultRow> rows, ValueText text, int textLimit) {
    int widest = NARROWEST;
    for (ResultRow row : rows) {
      Object value = row.values().get(column);
      int limit = value instanceof Number ? WIDEST_NUMBER : textLimit;
      if (value != null) {
        widest = Math.max(widest, Math.min(limit, CellText.width(text.beginning(value, limit))));
      }
    }
    return widest;
  }

  void resize(int column, double width) {
    cells[column] = Math.max(NARROWEST, (int) Math.round((width - 2 * PADDING) / charWidth));
    sizedByUser.set(column);
  }

  void numberRowsUpTo(int rows) {
    gutter = Math.ceil(Math.max(3, Integer.toString(rows).length()) * charWidth + 2 * PADDING);
  }

  double gutter() {
    return gutter;
  }

  int cells(int column) {
    return cells[column];
  }

  double width(int column) {
    return Math.ceil(cells[column] * charWidth + 2 * PADDING);
  }

  /** The column's left edge on screen; one past the last column gives the right edge of all. */
  double left(int column) {
    double left = gutter - scrollX;
    for (int i = 0; i < column; i++) {
      left += width(i);
    }
    return left;
  }

  double top(int row) {
    return HEADER_HEIGHT + row * ROW_HEIGHT - scrollY;
  }

  /** The nearest column. */
  int columnAt(double x) {
    double right = gutter - scrollX;
    for (int i = 0; i < cells.length - 1; i++) {
      right += width(i);
      if (x < right) {
        return i;
      }
    }
    return cells.length - 1;
  }

  int rowAt(double y) {
    return (int) Math.floor((y - HEADER_HEIGHT + scrollY) / ROW_HEIGHT);
  }
}
