package dev.weir.ui.results;

import dev.weir.ui.support.Clipboards;
import dev.weir.ui.support.Fxml;
import dev.weir.ui.support.Notice;
import dev.weir.ui.support.Texts;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;

/** The result of EXPLAIN as a tree of operators, from the output down to the scans. */
final class PlanPane extends BorderPane {
  private static final int LONGEST_DETAIL = 1000;

  private final String text;

  @FXML private ComboBox<String> section;
  @FXML private VBox steps;

  PlanPane(String text) {
    this.text = text;
    Fxml.load(this, "plan");
    Map<String, List<PlanStep>> sections = PlanStep.parse(text);
    section.getItems().setAll(sections.keySet());
    section.setOnAction(event -> show(sections.getOrDefault(section.getValue(), List.of())));
    section.getSelectionModel().selectLast();
    show(sections.getOrDefault(section.getValue(), List.of()));
  }

  private void show(List<PlanStep> plans) {
    steps.getChildren().setAll(plans.stream().map(PlanPane::view).toList());
  }

  private static Node view(PlanStep step) {
    var box = new VBox();
    if (!step.name().isEmpty()) {
      box.getChildren().add(label(step.name(), "plan-operator"));
    }
    if (!step.details().isEmpty()) {
      Stream<String> details =
          step.details().stream().map(line -> StringUtils.abbreviate(line, "…", LONGEST_DETAIL));
      box.getChildren().add(label(details.collect(Collectors.joining("\n")), "plan-detail"));
    }
    if (!step.inputs().isEmpty()) {
      var inputs = new VBox(step.inputs().stream().map(PlanPane::view).toArray(Node[]::new));
      inputs.getStyleClass().add("plan-inputs");
      box.getChildren().add(inputs);
    }
    return box;
  }

  private static Label label(String text, String styleClass) {
    var label = new Label(text);
    label.getStyleClass().add(styleClass);
    label.setWrapText(true);
    label.setMinHeight(USE_PREF_SIZE);
    return label;
  }

  @FXML
  void copy() {
    Clipboards.put(text);
    Notice.inform(this, Texts.of(PlanPane.class).get("plan.copied"));
  }
}
