package dev.weir.ui.ingest;

import dev.weir.pipeline.status.Preview;
import dev.weir.pipeline.status.Reject;
import dev.weir.pipeline.table.Field;
import dev.weir.problem.ProblemException;
import dev.weir.result.ValueText;
import dev.weir.ui.support.Fxml;
import dev.weir.ui.support.Nodes;
import dev.weir.ui.support.PaneState;
import dev.weir.ui.support.StatePane;
import dev.weir.ui.support.Texts;
import dev.weir.ui.support.grid.DataGrid;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.binding.BooleanExpression;
import javafx.fxml.FXML;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.BorderPane;
import org.jspecify.annotations.Nullable;

/** The lower half of a pipeline's tab: what a dry run found, or how its start went. */
public final class TrialPane extends BorderPane {
  private static final Texts TEXTS = Texts.of(TrialPane.class);

  private final TrialModel model;
  private final DataGrid rows = new DataGrid();
  private final TextTable<Reject> rejects = TextTable.ofRejects();
  private final TextTable<Field> columns =
      new TextTable<Field>("columns")
          .column("name", 280, "code", Field::name)
          .column("type", 220, "code type", field -> field.type().asSummaryString())
          .column("role", 300, "muted", this::roleOf);

  @FXML private ToggleGroup views;
  @FXML private ToggleButton showRows;
  @FXML private ToggleButton showRejects;
  @FXML private ComboBox<Preview.Table> table;
  @FXML private Label changes;
  @FXML private StatePane state;
  @FXML private StatePane body;
  @FXML private Label status;

  /**
   * @param faults hears of each failure, which may have a place in the text
   */
  public TrialPane(JobsModel jobs, Runnable showJobs, Consumer<ProblemException> faults) {
    model = new TrialModel(jobs, refusal -> RefusalDialog.show(this, refusal), showJobs, faults);
    Fxml.load(this, "trial");
    Nodes.keepOneSelected(views);
    rows.setAccessibleText(TEXTS.get("rows"));
    state.stateProperty().bind(model.state);
    table.setButtonCell(new NameCell());
    table.setCellFactory(list -> new NameCell());
    Nodes.showWhile(
        table, table.valueProperty().isNotNull().and(showRejects.selectedProperty().not()));
    changes.visibleProperty().bind(table.visibleProperty());
    model.preview.subscribe((before, now) -> showPreview(now));
    table.valueProperty().subscribe((before, now) -> showTable(now));
    views.selectedToggleProperty().subscribe((before, now) -> showView());
  }

  public void dryRun(String text, @Nullable Path file) {
    model.dryRun(text, file);
  }

  public void run(String text, @Nullable Path file) {
    model.run(text, file);
  }

  public void stop() {
    model.stop();
  }

  /** Cancels a dry run or a start. A job goes on. */
  public void close() {
    model.cancel();
  }

  public BooleanExpression busy() {
    return model.busy;
  }

  public BooleanExpression running() {
    return model.running;
  }

  private void showPreview(@Nullable Preview preview) {
    if (preview == null) {
      return;
    }
    String shown = table.getValue() == null ? "" : table.getValue().name();
    table.getItems().setAll(preview.tables());
    table.setValue(
        preview.tables().stream()
            .min(Comparator.comparing(found -> !found.name().equals(shown)))
            .orElse(null));
    showTable(table.getValue());
    rejects.show(preview.rejects());
    showRejects.setText(TEXTS.get("rejects.tab", preview.rejects().size()));
    status.setText(
        String.join(
            "  ·  ",
            TEXTS.count("sampled", preview.messages()),
            TEXTS.count("tables", preview.tables().size()),
            TEXTS.count("rejected", preview.rejects().size()),
            TEXTS.get("nothingWritten")));
    if (preview.tables().isEmpty() && !preview.rejects().isEmpty()) {
      showRejects.setSelected(true);
    }
    showView();
  }

  private void showTable(Preview.@Nullable Table shown) {
    if (shown != null) {
      rows.setValueText(new ValueText(model.zone));
      rows.setColumns(shown.columns());
      rows.setRows(shown.rows());
      columns.getItems().setAll(shown.schema().fields());
      String count = TEXTS.count("rows", shown.rowCount());
      changes.setText(
          shown.changes().isEmpty()
              ? TEXTS.get("table.unchanged", count)
              : TEXTS.get("table.changed", count, String.join("; ", shown.changes())));
    }
  }

  private void showView() {
    boolean nothing = !showRejects.isSelected() && table.getItems().isEmpty();
    body.stateProperty()
        .set(
            nothing
                ? PaneState.empty(TEXTS.get("noTables"), TEXTS.get("noTables.hint"))
                : PaneState.READY);
    body.setContent(showRejects.isSelected() ? rejects : showRows.isSelected() ? rows : columns);
  }

  private String roleOf(Field field) {
    List<String> roles = new ArrayList<>();
    Preview.Table shown = table.getValue();
    if (shown != null && shown.schema().primaryKey().contains(field.name())) {
      roles.add(TEXTS.get("role.key"));
    }
    if (shown != null && shown.schema().partitionKeys().contains(field.name())) {
      roles.add(TEXTS.get("role.partition"));
    }
    return String.join(", ", roles);
  }

  private static final class NameCell extends ListCell<Preview.Table> {
    @Override
    protected void updateItem(Preview.@Nullable Table item, boolean empty) {
      super.updateItem(item, empty);
      setText(item == null ? null : item.name());
    }
  }
}
