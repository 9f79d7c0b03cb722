package dev.weir.ui.support.grid;

/** A rectangle of cells; the ends are exclusive. */
public record GridRange(int firstRow, int endRow, int firstColumn, int endColumn) {
  public static final GridRange NONE = new GridRange(0, 0, 0, 0);

  public boolean isEmpty() {
    return firstRow == endRow || firstColumn == endColumn;
  }

  public boolean isOneCell() {
    return endRow - firstRow == 1 && endColumn - firstColumn == 1;
  }
}
