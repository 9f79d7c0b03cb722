package dev.weir.ui.explorer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.problem.Cancellation;
import dev.weir.result.OutputOptions;
import dev.weir.result.ResultColumn;
import dev.weir.result.RowFormat;
import dev.weir.result.RowSet;
import dev.weir.result.Sheet;
import dev.weir.result.ValueText;
import dev.weir.ui.support.Background;
import dev.weir.ui.support.Clipboards;
import dev.weir.ui.support.Notice;
import dev.weir.ui.support.PaneState;
import dev.weir.ui.support.StatePane;
import dev.weir.ui.support.grid.DataGrid;
import dev.weir.ui.support.grid.GridCell;
import dev.weir.ui.support.grid.GridCopy;
import dev.weir.ui.support.grid.GridRange;
import dev.weir.ui.support.value.ValueViewer;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;
import javafx.beans.value.ObservableValue;
import javafx.fxml.FXML;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import org.jspecify.annotations.Nullable;

/** A few rows in a grid: a table's first rows, or one of the lists under Details. */
final class SheetPane extends BorderPane implements Section {
  private final Background background;
  private final ObservableValue<ZoneId> zone;
  private final String words;
  private final Loader<Sheet> loader;
  private final DataGrid grid = new DataGrid();
  private @Nullable ValueViewer viewer;

  @FXML private StatePane state;
  @FXML private StatePane rowsState;
  @FXML private SplitPane split;
  @FXML private Label summary;

  /**
   * @param words begins the keys of its texts: failed, empty and partial
   */
  SheetPane(
      String words,
      Function<Cancellation, Sheet> source,
      Background background,
      ObservableValue<ZoneId> zone) {
    this.words = words;
    this.background = background;
    this.zone = zone;
    loader = new Loader<>(background, words + ".failed", source, this::show);
    loader.load();
    Views.loadPart(this, "sheet");
    grid.setId(words + "-grid");
    grid.setAccessibleText(Words.get(words + ".grid"));
    grid.setOnOpen(this::openViewer);
    grid.focusedCellProperty().subscribe(this::viewCell);
    grid.addEventHandler(KeyEvent.KEY_PRESSED, this::copyOnShortcut);
    split.getItems().add(grid);
    zone.subscribe(chosen -> grid.setValueText(new ValueText(chosen)));
    state.stateProperty().bind(loader.state.shown);
  }

  @Override
  public void refresh() {
    loader.load();
  }

  @Override
  public void close() {
    loader.cancel();
  }

  private void show(Sheet sheet) {
    if (!sheet.columns().equals(grid.columns())) {
      grid.setColumns(sheet.columns());
    }
    grid.setRows(sheet.rows());
    int rows = sheet.rows().size();
    summary.setText(
        sheet.partial() ? Words.get(words + ".partial", rows) : Words.count("sheet.rows", rows));
    rowsState
        .stateProperty()
        .set(rows == 0 ? PaneState.empty(Words.get(words + ".empty"), "") : PaneState.READY);
    viewCell();
  }

  private void openViewer() {
    if (viewer == null) {
      viewer = new ValueViewer(background);
      split.getItems().add(viewer);
      split.setDividerPositions(0.62);
      viewCell();
    } else {
      split.getItems().remove(viewer);
      viewer = null;
    }
  }

  private void viewCell() {
    GridCell cell = grid.focusedCellProperty().get();
    if (viewer == null || cell == null) {
      return;
    }
    Object value = grid.rows().get(cell.row()).values().get(cell.column());
    ValueText text = new ValueText(zone.getValue());
    if (value == null) {
      viewer.showNothing("NULL", "");
    } else {
      viewer.show(() -> value instanceof byte[] bytes ? bytes : text.of(value).getBytes(UTF_8));
    }
  }

  private void copyOnShortcut(KeyEvent event) {
    if (Tables.COPY.match(event)) {
      event.consume();
      var options = new OutputOptions(zone.getValue(), false, false);
      List<ResultColumn> columns = grid.columns();
      RowSet rows = RowSet.of(grid.rows(), grid.rows().size());
      GridRange selected = grid.selectedRange();
      background.run(
          cancellation ->
              GridCopy.of(columns, rows, selected, RowFormat.TSV, options, cancellation),
          copy -> {
            Clipboards.put(copy.text());
            copy.notices().forEach(notice -> Notice.inform(this, notice));
          },
          problem -> Notice.warn(this, problem.getMessage()));
    }
  }
}
