package dev.weir.ui.support.grid;

import dev.weir.result.ResultColumn;
import dev.weir.result.ResultRow;
import dev.weir.result.ValueText;
import dev.weir.ui.support.Texts;
import java.time.ZoneId;
import java.util.BitSet;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.geometry.Point2D;
import javafx.scene.canvas.Canvas;
import javafx.scene.control.ScrollBar;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/**
 * A read-only grid of rows. TableView builds a node for every column of every row in view, which
 * stalls on wide results; this draws on a canvas, so its cost depends on its size alone.
 */
public final class DataGrid extends Region {
  private static final double BAR = 10;
  private static final int ROWS_MEASURED = 60;
  private static final int MOST_REVEAL_PASSES = 12;
  private static final int LONGEST_SPOKEN = 200;

  private final Canvas canvas = new Canvas();
  private final ScrollBar vertical = new ScrollBar();
  private final ScrollBar horizontal = new ScrollBar();
  private final GridSelection selection = new GridSelection();
  private final ObjectProperty<@Nullable GridSort> sort = new SimpleObjectProperty<>();
  private final GridPainter painter = new GridPainter(this, canvas);
  private final GridLayout layout = new GridLayout(painter.charWidth());
  private final BitSet measured = new BitSet();
  private ValueText valueText = new ValueText(ZoneId.systemDefault());
  private List<ResultColumn> columns = List.of();
  private List<ResultRow> rows = List.of();
  private boolean sortable;
  private boolean followingEnd;
  private @Nullable GridCell toReveal;
  private Runnable onOpen = () -> {};

  public DataGrid() {
    getStyleClass().add("data-grid");
    setFocusTraversable(true);
    setMinSize(0, 0);
    setPrefSize(400, 200);
    vertical.setOrientation(Orientation.VERTICAL);
    getChildren().addAll(painter.swatches());
    getChildren().addAll(canvas, vertical, horizontal);
    // Unmanaged, so that sizing them during layout does not ask for another one.
    getChildren().forEach(child -> child.setManaged(false));
    for (ObservableValue<?> cause :
        List.of(vertical.valueProperty(), horizontal.valueProperty(), focusedProperty(), sort)) {
      cause.addListener((value, before, now) -> requestLayout());
    }
    selection.focusProperty().addListener((focus, before, now) -> describe(now));
    new GridInput(this, layout, selection).install(canvas);
  }

  /** Starts afresh with these columns and no rows. */
  public void setColumns(List<ResultColumn> columns) {
    this.columns = columns;
    layout.reset(columns);
    measured.clear();
    vertical.setValue(0);
    horizontal.setValue(0);
    setRows(List.of());
  }

  /** The list is not copied: call this again, on the JavaFX thread, whenever it has changed. */
  public void setRows(List<ResultRow> rows) {
    this.rows = rows;
    selection.limitTo(rows.size());
    requestLayout();
  }

  public void setValueText(ValueText valueText) {
    this.valueText = valueText;
    requestLayout();
  }

  /** Whether a click on a header changes {@link #sortProperty}; the owner does the sorting. */
  public void setSortable(boolean sortable) {
    this.sortable = sortable;
  }

  /** Whether the grid, while scrolled to its last row, stays there as rows are added. */
  public void setFollowingEnd(boolean followingEnd) {
    this.followingEnd = followingEnd;
  }

  /** Runs on Enter and on a double click. */
  public void setOnOpen(Runnable onOpen) {
    this.onOpen = onOpen;
  }

  public List<ResultColumn> columns() {
    return columns;
  }

  public List<ResultRow> rows() {
    return rows;
  }

  public GridRange selectedRange() {
    return selection.range();
  }

  public ReadOnlyObjectProperty<@Nullable GridCell> focusedCellProperty() {
    return selection.focusProperty();
  }

  public ObjectProperty<@Nullable GridSort> sortProperty() {
    return sort;
  }

  public void select(GridCell cell) {
    selection.moveTo(cell, false);
    reveal(cell);
  }

  /** Where a cell is, in the grid's coordinates; row -1 is in the header. */
  public Point2D centreOf(GridCell cell) {
    return new Point2D(
        layout.left(cell.column()) + layout.width(cell.column()) / 2,
        (cell.row() < 0 ? 0 : layout.top(cell.row())) + GridLayout.ROW_HEIGHT / 2);
  }

  /** Ascending, then descending, then unsorted. */
  public void cycleSort(int column) {
    GridSort before = sort.get();
    if (!sortable) {
      return;
    }
    if (before == null || before.column() != column) {
      sort.set(new GridSort(column, false));
    } else {
      sort.set(before.descending() ? null : new GridSort(column, true));
    }
  }

  ValueText valueText() {
    return valueText;
  }

  void open() {
    if (selection.focus() != null) {
      onOpen.run();
    }
  }

  void fitColumn(int column) {
    layout.fitTo(column, columns.get(column).name(), rowsIn(view()), valueText);
    requestLayout();
  }

  void scrollBy(double x, double y) {
    horizontal.setValue(Math.max(0, Math.min(horizontal.getMax(), horizontal.getValue() + x)));
    vertical.setValue(Math.max(0, Math.min(vertical.getMax(), vertical.getValue() + y)));
    layout.scrollX = Math.rint(horizontal.getValue());
    layout.scrollY = Math.rint(vertical.getValue());
  }

  void reveal(GridCell cell) {
    toReveal = cell;
    requestLayout();
  }

  private void scrollTo(GridCell cell) {
    double left = layout.left(cell.column());
    double top = layout.top(cell.row());
    double pastRight = left + layout.width(cell.column()) - canvas.getWidth();
    double pastBottom = top + GridLayout.ROW_HEIGHT - canvas.getHeight();
    scrollBy(
        Math.min(left - layout.gutter(), Math.max(0, pastRight)),
        Math.min(top - GridLayout.HEADER_HEIGHT, Math.max(0, pastBottom)));
  }

  @Override
  protected void layoutChildren() {
    arrange();
    if (toReveal != null && toReveal.column() < columns.size()) {
      // Columns are measured as they come into view, which can push the cell out again.
      for (int pass = 0; pass < MOST_REVEAL_PASSES; pass++) {
        double before = layout.left(toReveal.column() + 1);
        scrollTo(toReveal);
        arrange();
        if (layout.left(toReveal.column() + 1) == before) {
          break;
        }
      }
    }
    toReveal = null;
    painter.paint(layout, view());
  }

  private void arrange() {
    layout.numberRowsUpTo(rows.size());
    double contentHeight = GridLayout.HEADER_HEIGHT + rows.size() * GridLayout.ROW_HEIGHT;
    vertical.setVisible(contentHeight > getHeight() - BAR);
    canvas.setWidth(Math.max(0, getWidth() - (vertical.isVisible() ? BAR : 0)));
    scrollBy(0, 0);
    measureColumnsInView();
    double contentWidth = layout.left(columns.size()) + layout.scrollX;
    horizontal.setVisible(contentWidth > canvas.getWidth());
    canvas.setHeight(Math.max(0, getHeight() - (horizontal.isVisible() ? BAR : 0)));
    boolean follow = followingEnd && vertical.getValue() >= vertical.getMax();
    size(vertical, contentHeight, canvas.getHeight());
    size(horizontal, contentWidth, canvas.getWidth());
    vertical.resizeRelocate(canvas.getWidth(), 0, BAR, canvas.getHeight());
    horizontal.resizeRelocate(0, canvas.getHeight(), canvas.getWidth(), BAR);
    scrollBy(0, follow ? contentHeight : 0);
  }

  /** Text is measured once, so that scrolling is calm; a number always gets room for its digits. */
  private void measureColumnsInView() {
    List<ResultRow> inView = rowsIn(view());
    for (int i = Math.max(0, layout.columnAt(0));
        i < columns.size() && layout.left(i) < getWidth();
        i++) {
      if (!measured.get(i)) {
        layout.widenFor(i, rows.subList(0, Math.min(rows.size(), ROWS_MEASURED)), valueText);
        measured.set(i, rows.size() >= ROWS_MEASURED);
      }
      if (GridLayout.isNumeric(columns.get(i))) {
        layout.widenFor(i, inView, valueText);
      }
    }
  }

  private List<ResultRow> rowsIn(GridRange range) {
    return rows.subList(range.firstRow(), range.endRow());
  }

  private GridRange view() {
    int endRow = Math.max(0, Math.min(rows.size(), layout.rowAt(getHeight()) + 1));
    return new GridRange(
        Math.min(endRow, layout.rowAt(GridLayout.HEADER_HEIGHT)),
        endRow,
        Math.max(0, layout.columnAt(layout.gutter())),
        layout.columnAt(getWidth()) + 1);
  }

  private static void size(ScrollBar bar, double content, double viewport) {
    bar.setMax(Math.max(0, content - viewport));
    bar.setVisibleAmount(bar.getMax() * viewport / Math.max(1, content));
    bar.setUnitIncrement(GridLayout.ROW_HEIGHT);
    bar.setBlockIncrement(viewport - GridLayout.HEADER_HEIGHT);
  }

  /** Screen readers cannot see a canvas, so the grid's name is the cell that has the keyboard. */
  private void describe(@Nullable GridCell cell) {
    if (cell != null) {
      Object value = rows.get(cell.row()).values().get(cell.column());
      setAccessibleText(
          Texts.of(Texts.class)
              .get(
                  "grid.cell",
                  cell.row() + 1,
                  columns.get(cell.column()).name(),
                  CellText.of(value, valueText, LONGEST_SPOKEN)));
    }
  }
}
