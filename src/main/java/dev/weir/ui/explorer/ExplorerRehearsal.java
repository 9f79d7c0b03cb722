package dev.weir.ui.explorer;

import dev.weir.catalog.Explorer;
import dev.weir.catalog.TableName;
import dev.weir.catalog.TopicHandle;
import dev.weir.catalog.evidence.TopicSchema;
import dev.weir.ui.support.Background;
import dev.weir.ui.support.FilePicker;
import dev.weir.ui.support.Rehearsal;
import dev.weir.ui.support.grid.DataGrid;
import dev.weir.workspace.Workspace;
import java.time.ZoneId;
import java.util.Collections;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Parent;
import javafx.scene.control.TableView;

/** The panes of a topic's tab, on a made-up topic that is never read. */
public final class ExplorerRehearsal {
  private static final TableName TABLE = new TableName("catalog", "kafka", "topic");

  private ExplorerRehearsal() {}

  public static void addTo(
      Rehearsal rehearsal, Workspace workspace, Explorer explorer, ExplorerActions actions) {
    Background inert = Background.inert();
    var handle = new TopicHandle(workspace.catalogs(), TABLE);
    var zone = new SimpleObjectProperty<>(ZoneId.systemDefault());
    var schema = new SchemaModel(new TopicSchema(handle), inert);
    rehearsal
        .add(DataGrid::new)
        .add(TableView::new)
        .add(() -> styled(table(1)))
        .add(
            () -> {
              var tab = new TableTab(workspace, explorer, inert, TABLE, actions);
              tab.close();
              return tab;
            })
        .add(() -> styled(new SchemaPane(schema, inert, zone, position -> {}, column -> {})))
        .add(() -> styled(table(5)))
        .add(() -> styled(new ColumnInspector((name, type) -> {}, position -> {}, column -> {})))
        .add(
            () ->
                styled(
                    new MessagesPane(
                        handle, TABLE, explorer.settings(), inert, zone, FilePicker.NATIVE)));
  }

  private static Parent table(int columns) {
    TableView<String> table = new TableView<>();
    Tables.setUp(table, row -> {});
    for (int i = 0; i < columns; i++) {
      Tables.text(table, "column", 100, i % 2 == 0 ? "code" : "muted", row -> row);
    }
    table.getItems().setAll(Collections.nCopies(20, "value_id"));
    return table;
  }

  private static Parent styled(Parent part) {
    part.getStylesheets().add(ExplorerRehearsal.class.getResource("style.css").toExternalForm());
    return part;
  }
}
