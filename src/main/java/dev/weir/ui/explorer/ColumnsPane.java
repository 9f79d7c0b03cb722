package dev.weir.ui.explorer;

import dev.weir.catalog.TableDescription;
import dev.weir.sql.Quoting;
import dev.weir.ui.support.Background;
import dev.weir.ui.support.Clipboards;
import dev.weir.ui.support.StatePane;
import java.util.List;
import java.util.function.Supplier;
import javafx.fxml.FXML;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.layout.BorderPane;

/** The columns of a view, or of a table whose schema is declared and not inferred. */
final class ColumnsPane extends BorderPane implements Section {
  private final Loader<TableDescription> loader;

  @FXML private StatePane state;
  @FXML private TableView<TableDescription.Field> columns;
  @FXML private Label summary;

  private final Runnable query;
  private List<String> primaryKey = List.of();

  ColumnsPane(Supplier<TableDescription> source, Background background, Runnable query) {
    this.query = query;
    loader = new Loader<>(background, "schema.failed", source, this::show);
    Views.loadPart(this, "columns");
    Tables.setUp(columns, field -> Clipboards.put(Quoting.nameIfNeeded(field.column().name())));
    Tables.text(columns, "column", 240, "code", field -> field.column().name());
    Tables.text(columns, "column.type", 240, "code type", field -> field.column().type());
    Tables.text(columns, "column.role", 220, "code", this::role);
    Tables.text(columns, "column.comment", 280, "muted", TableDescription.Field::comment);
    state.stateProperty().bind(loader.state.shown);
    loader.load();
  }

  private String role(TableDescription.Field field) {
    return primaryKey.contains(field.column().name()) ? "PRIMARY KEY" : field.derivation();
  }

  private void show(TableDescription table) {
    primaryKey = table.primaryKey();
    columns.getItems().setAll(table.fields());
    summary.setText(Words.count("columns", table.fields().size()));
  }

  @FXML
  void showRows() {
    query.run();
  }

  @Override
  public void refresh() {
    loader.load();
  }

  @Override
  public void close() {
    loader.cancel();
  }
}
