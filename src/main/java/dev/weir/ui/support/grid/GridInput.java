package dev.weir.ui.support.grid;

import javafx.scene.Cursor;
import javafx.scene.canvas.Canvas;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;

/** What the mouse and the keyboard do in the grid. */
final class GridInput {
  private static final double GRIP = 4;
  private static final int NO_COLUMN = -1;

  private final DataGrid grid;
  private final GridLayout layout;
  private final GridSelection selection;
  private int resizing = NO_COLUMN;
  private boolean selecting;

  GridInput(DataGrid grid, GridLayout layout, GridSelection selection) {
    this.grid = grid;
    this.layout = layout;
    this.selection = selection;
  }

  void install(Canvas canvas) {
    canvas.setOnMouseMoved(
        event -> canvas.setCursor(edgeAt(event) == NO_COLUMN ? null : Cursor.H_RESIZE));
    canvas.setOnMousePressed(this::press);
    canvas.setOnMouseDragged(this::drag);
    canvas.setOnMouseClicked(this::click);
    grid.setOnScroll(
        event -> {
          grid.scrollBy(-event.getDeltaX(), -event.getDeltaY());
          event.consume();
        });
    grid.addEventHandler(KeyEvent.KEY_PRESSED, this::key);
  }

  private void press(MouseEvent event) {
    grid.requestFocus();
    resizing = edgeAt(event);
    selecting = !inHeader(event) && !grid.rows().isEmpty();
    if (!selecting) {
      return;
    }
    GridCell cell = cellAt(event);
    if (event.getButton() == MouseButton.SECONDARY && isSelected(cell)) {
      return;
    }
    selection.moveTo(cell, event.isShiftDown());
    if (event.getX() < layout.gutter()) {
      GridRange rows = selection.range();
      selection.select(
          new GridCell(rows.endRow() - 1, lastColumn()), new GridCell(rows.firstRow(), 0));
    }
    grid.requestLayout();
  }

  private void drag(MouseEvent event) {
    if (resizing != NO_COLUMN) {
      layout.resize(resizing, event.getX() - layout.left(resizing));
      grid.requestLayout();
    } else if (selecting && event.isPrimaryButtonDown() && !grid.rows().isEmpty()) {
      selection.moveTo(cellAt(event), true);
      grid.reveal(cellAt(event));
    }
  }

  private void click(MouseEvent event) {
    if (event.getButton() != MouseButton.PRIMARY || !event.isStillSincePress()) {
      return;
    }
    if (resizing != NO_COLUMN) {
      if (event.getClickCount() == 2) {
        grid.fitColumn(resizing);
      }
    } else if (selecting) {
      if (event.getClickCount() == 2) {
        grid.open();
      }
    } else if (event.getX() < layout.gutter()) {
      selectAll();
    } else if (inHeader(event) && event.getX() < layout.left(grid.columns().size())) {
      grid.cycleSort(layout.columnAt(event.getX()));
    }
  }

  private void key(KeyEvent event) {
    GridCell focus = selection.focus();
    if (grid.rows().isEmpty() || event.isAltDown()) {
      return;
    }
    if (event.getCode() == KeyCode.A && event.isShortcutDown()) {
      selectAll();
    } else if (event.getCode() == KeyCode.ENTER && !event.isShortcutDown()) {
      grid.open();
    } else if (event.getCode().isNavigationKey() && !isTabSwitch(event)) {
      GridCell target = focus == null ? new GridCell(0, 0) : step(focus, event);
      selection.moveTo(target, event.isShiftDown());
      grid.reveal(target);
    } else {
      return;
    }
    event.consume();
  }

  private static boolean isTabSwitch(KeyEvent event) {
    return event.isControlDown()
        && (event.getCode() == KeyCode.PAGE_UP || event.getCode() == KeyCode.PAGE_DOWN);
  }

  private GridCell step(GridCell from, KeyEvent event) {
    int far = Integer.MAX_VALUE / 2;
    int distance = event.isShortcutDown() ? far : 1;
    int rowsToEnd = event.isShortcutDown() ? far : 0;
    int page = Math.max(1, (int) (grid.getHeight() / GridLayout.ROW_HEIGHT) - 3);
    return switch (event.getCode()) {
      case UP, KP_UP -> nearest(from.row() - distance, from.column());
      case DOWN, KP_DOWN -> nearest(from.row() + distance, from.column());
      case LEFT, KP_LEFT -> nearest(from.row(), from.column() - distance);
      case RIGHT, KP_RIGHT -> nearest(from.row(), from.column() + distance);
      case PAGE_UP -> nearest(from.row() - page, from.column());
      case PAGE_DOWN -> nearest(from.row() + page, from.column());
      case HOME -> nearest(from.row() - rowsToEnd, 0);
      default -> nearest(from.row() + rowsToEnd, far);
    };
  }

  private void selectAll() {
    if (!grid.rows().isEmpty()) {
      selection.select(new GridCell(grid.rows().size() - 1, lastColumn()), new GridCell(0, 0));
      grid.requestLayout();
    }
  }

  private boolean isSelected(GridCell cell) {
    GridRange range = selection.range();
    return cell.row() >= range.firstRow()
        && cell.row() < range.endRow()
        && cell.column() >= range.firstColumn()
        && cell.column() < range.endColumn();
  }

  /** The column whose right edge in the header is under the pointer. */
  private int edgeAt(MouseEvent event) {
    if (!inHeader(event) || grid.columns().isEmpty()) {
      return NO_COLUMN;
    }
    int column = layout.columnAt(event.getX() - GRIP);
    return Math.abs(layout.left(column + 1) - event.getX()) <= GRIP ? column : NO_COLUMN;
  }

  private static boolean inHeader(MouseEvent event) {
    return event.getY() < GridLayout.HEADER_HEIGHT;
  }

  private GridCell cellAt(MouseEvent event) {
    return nearest(layout.rowAt(event.getY()), layout.columnAt(event.getX()));
  }

  private GridCell nearest(int row, int column) {
    return new GridCell(
        Math.max(0, Math.min(row, grid.rows().size() - 1)),
        Math.max(0, Math.min(column, lastColumn())));
  }

  private int lastColumn() {
    return grid.columns().size() - 1;
  }
}
