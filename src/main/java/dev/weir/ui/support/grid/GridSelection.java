package dev.weir.ui.support.grid;

import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The cells between an anchor and the cell that has the keyboard. */
final class GridSelection {
  private final ObjectProperty<@Nullable GridCell> focus = new SimpleObjectProperty<>();
  private @Nullable GridCell anchor;

  ReadOnlyObjectProperty<@Nullable GridCell> focusProperty() {
    return focus;
  }

  @Nullable GridCell focus() {
    return focus.get();
  }

  void select(GridCell from, GridCell to) {
    anchor = from;
    moveFocus(to);
  }

  void moveTo(GridCell cell, boolean extend) {
    select(extend && anchor != null ? anchor : cell, cell);
  }

  void clear() {
    anchor = null;
    focus.set(null);
  }

  /** Keeps the selection inside a grid that has shrunk. */
  void limitTo(int rows) {
    GridCell at = focus.get();
    if (rows == 0) {
      clear();
    } else if (at != null && anchor != null) {
      select(limited(anchor, rows), limited(at, rows));
    }
  }

  GridRange range() {
    GridCell at = focus.get();
    if (at == null || anchor == null) {
      return GridRange.NONE;
    }
    return new GridRange(
        Math.min(anchor.row(), at.row()),
        Math.max(anchor.row(), at.row()) + 1,
        Math.min(anchor.column(), at.column()),
        Math.max(anchor.column(), at.column()) + 1);
  }

  private void moveFocus(GridCell cell) {
    if (!cell.equals(focus.get())) {
      focus.set(cell);
    }
  }

  private static GridCell limited(GridCell cell, int rows) {
    return new GridCell(Math.min(cell.row(), rows - 1), cell.column());
  }
}
