package dev.weir.ui.explorer;

import dev.weir.ddl.DdlTarget;
import dev.weir.ui.support.Background;
import dev.weir.ui.support.Clipboards;
import dev.weir.ui.support.Nodes;
import dev.weir.ui.support.Notice;
import dev.weir.ui.support.SqlView;
import dev.weir.ui.support.StatePane;
import dev.weir.ui.support.Syntax;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;

/** Shows a table's DDL. */
final class DdlPane extends BorderPane implements Section {
  private final DdlModel model;
  private final ToggleGroup targets = new ToggleGroup();

  @FXML private HBox targetButtons;
  @FXML private CheckBox withView;
  @FXML private Label notes;
  @FXML private StatePane state;

  DdlPane(DdlModel model, Background background, boolean isTopic) {
    this.model = model;
    Views.loadPart(this, "ddl");
    for (DdlTarget target : DdlTarget.values()) {
      if (target == DdlTarget.PIPELINE && !isTopic) {
        continue;
      }
      ToggleButton button = new ToggleButton(Words.of("ddl.target", target));
      button.setUserData(target);
      button.setToggleGroup(targets);
      button.setSelected(target == DdlTarget.FLINK);
      button.setOnAction(event -> choose());
      targetButtons.getChildren().add(button);
    }
    Nodes.keepOneSelected(targets);
    withView.setVisible(isTopic);
    SqlView sql = view(background, Syntax.SQL);
    SqlView yaml = view(background, Syntax.YAML);
    notes.textProperty().bind(model.ddl.map(ddl -> String.join("\n", ddl.notes())));
    Nodes.showWhile(notes, notes.textProperty().isNotEmpty());
    targets
        .selectedToggleProperty()
        .subscribe(
            chosen -> {
              if (chosen != null) {
                state.setContent(chosen.getUserData() == DdlTarget.PIPELINE ? yaml : sql);
                withView.setDisable(chosen.getUserData() != DdlTarget.FLINK);
              }
            });
    state.stateProperty().bind(model.loader.state.shown);
    refresh();
  }

  private SqlView view(Background background, Syntax syntax) {
    SqlView view = new SqlView(background, Words.get("section.ddl"), syntax);
    view.setId("ddl-text");
    view.sqlProperty().bind(model.ddl.map(DdlModel.Ddl::sql));
    return view;
  }

  static void copy(Node source, DdlModel model) {
    model.fetch(
        ddl -> {
          Clipboards.put(ddl.sql());
          Notice.inform(source, Words.get("ddl.copied"));
        },
        problem -> Notice.warn(source, problem.getMessage()));
  }

  @FXML
  void copyDdl() {
    copy(this, model);
  }

  @FXML
  void choose() {
    model.choose((DdlTarget) targets.getSelectedToggle().getUserData(), withView.isSelected());
  }

  @Override
  public void refresh() {
    model.loader.load();
  }

  @Override
  public void revisit() {
    refresh();
  }

  @Override
  public void close() {
    model.loader.cancel();
  }
}
