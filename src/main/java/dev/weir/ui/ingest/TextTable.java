package dev.weir.ui.ingest;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.weir.pipeline.status.Reject;
import dev.weir.ui.support.Clipboards;
import dev.weir.ui.support.Texts;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.control.Label;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Rows of plain text. The last column takes the spare width, and a tip shows a cell in full. */
final class TextTable<R> extends TableView<R> {
  private static final Texts TEXTS = Texts.of(TextTable.class);
  private static final KeyCombination COPY = KeyCombination.valueOf("Shortcut+C");
  private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("MM-dd HH:mm:ss");

  /** The key names the table's id, its accessible name, and what it says while empty. */
  TextTable(String key) {
    setId(key);
    setAccessibleText(TEXTS.get(key));
    getStyleClass().add(Tweaks.EDGE_TO_EDGE);
    setFixedCellSize(24);
    setColumnResizePolicy(CONSTRAINED_RESIZE_POLICY_FLEX_LAST_COLUMN);
    var nothing = new Label(TEXTS.get(key + ".none"));
    nothing.getStyleClass().add(Styles.TEXT_MUTED);
    setPlaceholder(nothing);
    setOnKeyPressed(this::copyRow);
  }

  static TextTable<Reject> ofRejects() {
    return new TextTable<Reject>("rejects")
        .column("position", 250, "muted", Reject::position)
        .column("reason", 250, "", Reject::reason)
        .column("excerpt", 250, "code", Reject::excerpt);
  }

  static String time(Instant time) {
    return TIME.format(time.atZone(ZoneId.systemDefault()));
  }

  TextTable<R> column(String key, double width, String style, Function<R, String> text) {
    TableColumn<R, String> column = new TableColumn<>(TEXTS.get("column." + key));
    column.getStyleClass().addAll(StringUtils.split(style));
    column.setPrefWidth(width);
    column.setSortable(false);
    column.setReorderable(false);
    column.setCellValueFactory(row -> new SimpleStringProperty(text.apply(row.getValue())));
    column.setCellFactory(unused -> new TextCell<>());
    getColumns().add(column);
    return this;
  }

  /** Keeps the selection, and does nothing if the rows are the same. */
  void show(List<R> rows) {
    if (!getItems().equals(rows)) {
      R selected = getSelectionModel().getSelectedItem();
      getItems().setAll(rows);
      getSelectionModel().clearAndSelect(getItems().indexOf(selected));
    }
  }

  private void copyRow(KeyEvent event) {
    R row = getSelectionModel().getSelectedItem();
    if (row != null && COPY.match(event)) {
      Clipboards.put(
          getColumns().stream()
              .map(column -> String.valueOf(column.getCellData(row)))
              .collect(Collectors.joining("  ")));
      event.consume();
    }
  }

  private static final class TextCell<R> extends TableCell<R, String> {
    TextCell() {
      setOnMouseEntered(event -> setTooltip(isEmpty() ? null : tip(getItem())));
    }

    private static Tooltip tip(String text) {
      var tip = new Tooltip(text);
      tip.setWrapText(true);
      tip.setMaxWidth(560);
      return tip;
    }

    @Override
    protected void updateItem(@Nullable String text, boolean empty) {
      super.updateItem(text, empty);
      setText(text == null ? null : text.replace('\n', '↵').replace('\r', '·'));
    }
  }
}
