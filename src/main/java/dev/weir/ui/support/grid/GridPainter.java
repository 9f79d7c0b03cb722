package dev.weir.ui.support.grid;

import static dev.weir.ui.support.grid.GridLayout.HEADER_HEIGHT;
import static dev.weir.ui.support.grid.GridLayout.PADDING;
import static dev.weir.ui.support.grid.GridLayout.ROW_HEIGHT;

import dev.weir.result.ResultColumn;
import dev.weir.ui.support.Theme;
import java.util.Collection;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import javafx.geometry.VPos;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Paint;
import javafx.scene.shape.Rectangle;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;
import javafx.scene.text.Text;
import javafx.scene.text.TextAlignment;

/** Draws the cells that are in view. */
final class GridPainter {
  /** Each is the fill of a hidden shape with the style class {@code grid-NAME}. */
  private enum Colour {
    BACKGROUND,
    HEADER,
    LINE,
    TEXT,
    MUTED,
    BADGE,
    NUMBER,
    SELECTION,
    FOCUS
  }

  private static final double FONT_SIZE = 12;
  private static final double NULL_WIDTH = 34;
  private static final double NULL_HEIGHT = 14;

  private final DataGrid grid;
  private final Canvas canvas;
  private final GraphicsContext graphics;
  private final Map<Colour, Rectangle> swatches = new EnumMap<>(Colour.class);
  private final Font plain = Font.font(Theme.monospaceFamily(), FONT_SIZE);
  private final Font bold = Font.font(Theme.monospaceFamily(), FontWeight.BOLD, FONT_SIZE);
  private final Font small = Font.font(Theme.monospaceFamily(), FONT_SIZE * 5 / 6);

  GridPainter(DataGrid grid, Canvas canvas) {
    this.grid = grid;
    this.canvas = canvas;
    this.graphics = canvas.getGraphicsContext2D();
    for (Colour colour : Colour.values()) {
      var swatch = new Rectangle();
      swatch.getStyleClass().add("grid-" + colour.name().toLowerCase(Locale.ROOT));
      swatch.fillProperty().addListener((fill, before, now) -> grid.requestLayout());
      swatches.put(colour, swatch);
    }
  }

  Collection<Rectangle> swatches() {
    return swatches.values();
  }

  double charWidth() {
    var sample = new Text("0".repeat(100));
    sample.setFont(plain);
    return sample.getLayoutBounds().getWidth() / 100;
  }

  void paint(GridLayout layout, GridRange view) {
    // Clearing it all also drops the drawing commands that were not rendered yet.
    graphics.clearRect(0, 0, canvas.getWidth(), canvas.getHeight());
    graphics.setTextBaseline(VPos.CENTER);
    fill(Colour.BACKGROUND, 0, 0, canvas.getWidth(), canvas.getHeight());
    if (grid.columns().isEmpty()) {
      return;
    }
    paintSelection(layout);
    double right = Math.min(canvas.getWidth(), layout.left(view.endColumn()));
    for (int row = view.firstRow(); row < view.endRow(); row++) {
      fill(Colour.LINE, 0, layout.top(row + 1) - 1, right, 1);
    }
    for (int column = view.firstColumn(); column < view.endColumn(); column++) {
      paintCells(layout, view, column);
    }
    paintFocus(layout);
    paintGutter(layout, view);
    paintHeader(layout, view);
  }

  private void paintSelection(GridLayout layout) {
    GridRange range = grid.selectedRange();
    double left = Math.max(0, layout.left(range.firstColumn()));
    double top = Math.max(0, layout.top(range.firstRow()));
    double right = Math.min(canvas.getWidth(), layout.left(range.endColumn()));
    double bottom = Math.min(canvas.getHeight(), layout.top(range.endRow()));
    fill(Colour.SELECTION, left, top, Math.max(0, right - left), Math.max(0, bottom - top));
  }

  private void paintCells(GridLayout layout, GridRange view, int column) {
    double left = layout.left(column);
    double right = left + layout.width(column);
    boolean numeric = GridLayout.isNumeric(grid.columns().get(column));
    fill(Colour.LINE, right - 1, 0, 1, layout.top(view.endRow()));
    Colour ink = numeric ? Colour.NUMBER : Colour.TEXT;
    for (int row = view.firstRow(); row < view.endRow(); row++) {
      Object value = grid.rows().get(row).values().get(column);
      double x = numeric ? right - PADDING : left + PADDING;
      double middle = layout.top(row) + ROW_HEIGHT / 2;
      if (value == null) {
        paintNull(numeric ? x - NULL_WIDTH + 2 : x - 2, middle);
      } else {
        graphics.setTextAlign(numeric ? TextAlignment.RIGHT : TextAlignment.LEFT);
        write(CellText.of(value, grid.valueText(), layout.cells(column)), plain, ink, x, middle);
      }
    }
  }

  /** A badge, which no text can look like. */
  private void paintNull(double left, double middle) {
    graphics.setFill(paintOf(Colour.BADGE));
    graphics.fillRoundRect(left, middle - NULL_HEIGHT / 2, NULL_WIDTH, NULL_HEIGHT, 8, 8);
    graphics.setTextAlign(TextAlignment.CENTER);
    write(CellText.NULL, small, Colour.MUTED, left + NULL_WIDTH / 2, middle);
  }

  private void paintFocus(GridLayout layout) {
    GridCell focus = grid.focusedCellProperty().get();
    if (focus != null && grid.isFocused()) {
      graphics.setStroke(paintOf(Colour.FOCUS));
      graphics.strokeRect(
          layout.left(focus.column()) + 0.5,
          layout.top(focus.row()) - 0.5,
          layout.width(focus.column()) - 1,
          ROW_HEIGHT);
    }
  }

  private void paintGutter(GridLayout layout, GridRange view) {
    fill(Colour.HEADER, 0, 0, layout.gutter(), canvas.getHeight());
    fill(Colour.LINE, layout.gutter() - 1, 0, 1, canvas.getHeight());
    graphics.setTextAlign(TextAlignment.RIGHT);
    for (int row = view.firstRow(); row < view.endRow(); row++) {
      double middle = layout.top(row) + ROW_HEIGHT / 2;
      write(Integer.toString(row + 1), plain, Colour.MUTED, layout.gutter() - PADDING, middle);
    }
  }

  private void paintHeader(GridLayout layout, GridRange view) {
    fill(Colour.HEADER, 0, 0, canvas.getWidth(), HEADER_HEIGHT);
    GridSort sort = grid.sortProperty().get();
    for (int i = view.firstColumn(); i < view.endColumn(); i++) {
      ResultColumn column = grid.columns().get(i);
      double left = layout.left(i);
      double right = left + layout.width(i);
      boolean numeric = GridLayout.isNumeric(column);
      double x = numeric ? right - PADDING : left + PADDING;
      graphics.setTextAlign(numeric ? TextAlignment.RIGHT : TextAlignment.LEFT);
      write(CellText.fit(column.name(), layout.cells(i) - 2), bold, Colour.TEXT, x, 13);
      String type = CellText.fit(GridLayout.typeName(column), layout.cells(i) * 6 / 5);
      write(type, small, Colour.MUTED, x, 28);
      if (sort != null && sort.column() == i) {
        graphics.setTextAlign(numeric ? TextAlignment.LEFT : TextAlignment.RIGHT);
        double markX = numeric ? left + PADDING : right - PADDING;
        write(sort.descending() ? "↓" : "↑", bold, Colour.FOCUS, markX, 13);
      }
      fill(Colour.LINE, right - 1, 0, 1, HEADER_HEIGHT);
    }
    fill(Colour.HEADER, 0, 0, layout.gutter(), HEADER_HEIGHT);
    fill(Colour.LINE, layout.gutter() - 1, 0, 1, HEADER_HEIGHT);
    fill(Colour.LINE, 0, HEADER_HEIGHT - 1, canvas.getWidth(), 1);
  }

  private void write(String text, Font font, Colour colour, double x, double y) {
    graphics.setFont(font);
    graphics.setFill(paintOf(colour));
    graphics.fillText(text, x, y);
  }

  private void fill(Colour colour, double x, double y, double width, double height) {
    graphics.setFill(paintOf(colour));
    graphics.fillRect(x, y, width, height);
  }

  private Paint paintOf(Colour colour) {
    return Objects.requireNonNull(swatches.get(colour)).getFill();
  }
}
