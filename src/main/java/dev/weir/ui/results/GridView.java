package dev.weir.ui.results;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.result.ResultColumn;
import dev.weir.result.ResultRow;
import dev.weir.result.RowSet;
import dev.weir.ui.support.Background;
import dev.weir.ui.support.Texts;
import dev.weir.ui.support.grid.DataGrid;
import dev.weir.ui.support.grid.GridCell;
import dev.weir.ui.support.value.ValueViewer;
import java.util.AbstractList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** The grid of a result, and beside it the whole value of the cell that has the keyboard. */
final class GridView extends SplitPane {
  private static final Texts TEXTS = Texts.of(GridView.class);
  private static final int CACHED_ROWS = 200;

  final DataGrid grid = new DataGrid();
  final BooleanProperty viewing = new SimpleBooleanProperty();
  private final Background background;
  private final RowsViewModel model;
  private @Nullable ValueViewer viewer;
  private @Nullable ResultRow viewedRow;

  GridView(Background background, RowsViewModel model, ObservableValue<String> whyEmpty) {
    this.background = background;
    this.model = model;
    var note = new Label();
    note.getStyleClass().addAll("text-muted", "no-rows");
    note.setMouseTransparent(true);
    note.textProperty().bind(whyEmpty);
    getItems().add(new StackPane(grid, note));
    grid.setAccessibleText(TEXTS.get("grid"));
    grid.setSortable(true);
    grid.sortProperty().bindBidirectional(model.sort);
    grid.setOnOpen(() -> viewing.set(true));
    grid.focusedCellProperty().subscribe((before, now) -> viewCell());
    grid.focusedCellProperty().subscribe((before, now) -> holdStill(now != null));
    model.shown.subscribe(shown -> show(shown));
    viewing.subscribe((before, now) -> toggleViewer(now));
  }

  /** A selection is a place, and the rows of a tail or of a sorted live result move under it. */
  private void holdStill(boolean selected) {
    Result result = model.shown.get().result();
    if (selected
        && result != null
        && result.isLive()
        && (result.kind == Result.Kind.TAIL || model.sort.get() != null)) {
      model.paused.set(true);
    }
  }

  private void show(RowsViewModel.Shown shown) {
    Result result = shown.result();
    List<ResultColumn> columns = result == null ? List.of() : result.columns;
    if (!columns.equals(grid.columns())) {
      grid.setColumns(columns);
    }
    if (result != null) {
      grid.setValueText(result.text);
      grid.setFollowingEnd(result.kind == Result.Kind.TAIL && model.sort.get() == null);
    }
    grid.setRows(previews(shown.rows()));
    if (viewing.get() && !Objects.equals(viewedRow, focusedRow())) {
      viewCell();
    }
  }

  /** The grid asks for a row once for each column, and rows may come from disk. */
  private static List<ResultRow> previews(RowSet rows) {
    Map<Integer, ResultRow> cache = new HashMap<>();
    return new AbstractList<>() {
      @Override
      public ResultRow get(int index) {
        if (cache.size() > CACHED_ROWS) {
          cache.clear();
        }
        return cache.computeIfAbsent(index, rows::preview);
      }

      @Override
      public int size() {
        return rows.size();
      }
    };
  }

  private void toggleViewer(boolean open) {
    if (open) {
      viewer = new ValueViewer(background);
      getItems().add(viewer);
      setDividerPositions(0.62);
      viewCell();
    } else {
      getItems().remove(viewer);
      viewer = null;
    }
  }

  private @Nullable ResultRow focusedRow() {
    GridCell cell = grid.focusedCellProperty().get();
    return cell == null ? null : grid.rows().get(cell.row());
  }

  private void viewCell() {
    if (viewer == null) {
      return;
    }
    GridCell cell = grid.focusedCellProperty().get();
    RowsViewModel.Shown shown = model.shown.get();
    Result result = shown.result();
    viewedRow = focusedRow();
    if (cell == null || result == null || viewedRow == null) {
      viewer.showNothing(TEXTS.get("viewer.none"), TEXTS.get("viewer.none.hint"));
    } else if (viewedRow.values().get(cell.column()) == null) {
      viewer.showNothing("NULL", TEXTS.get("viewer.null.hint"));
    } else {
      viewer.show(
          () -> {
            Object value = shown.rows().row(cell.row()).values().get(cell.column());
            return value instanceof byte[] bytes
                ? bytes
                : result.text.of(Objects.requireNonNull(value)).getBytes(UTF_8);
          });
    }
  }
}
