package dev.weir.ui.explorer;

import dev.weir.catalog.TopicDetails;
import dev.weir.ui.support.Background;
import dev.weir.ui.support.Clipboards;
import dev.weir.ui.support.PaneState;
import dev.weir.ui.support.StatePane;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;

/** Shows a table's main facts, its partitions if it is a topic, and its settings. */
final class DetailsPane extends BorderPane implements Section {
  private final Loader<Details> loader;
  private Optional<Map<String, String>> allSettings = Optional.empty();

  @FXML private StatePane state;
  @FXML private FlowPane facts;
  @FXML private SplitPane split;
  @FXML private Node partitionsPane;
  @FXML private TableView<TopicDetails.Partition> partitions;
  @FXML private TextField filter;
  @FXML private StatePane settingsState;
  @FXML private TableView<Map.Entry<String, String>> settings;

  DetailsPane(Supplier<Details> source, Background background) {
    loader = new Loader<>(background, "details.failed", source, this::show);
    loader.load();
    Views.loadPart(this, "details");
    Tables.setUp(partitions, p -> Clipboards.put(p.number() + "\t" + p.start() + "\t" + p.end()));
    Tables.text(partitions, "partition", 76, "number", p -> Integer.toString(p.number()));
    Tables.text(partitions, "details.start", 104, "number", p -> Long.toString(p.start()));
    Tables.text(partitions, "details.end", 104, "number", p -> Long.toString(p.end()));
    Tables.text(partitions, "details.leader", 64, "number", DetailsPane::leader);
    Tables.text(partitions, "details.replicas", 78, "code", p -> brokers(p.replicas()));
    Tables.text(partitions, "details.insync", 78, "code", p -> brokers(p.inSync()));
    Tables.setUp(settings, entry -> Clipboards.put(entry.getKey() + "=" + entry.getValue()));
    Tables.text(settings, "name", 300, "code", Map.Entry::getKey);
    Tables.text(settings, "value", 190, "code", Map.Entry::getValue);
    filter.textProperty().subscribe(this::showSettings);
    state.stateProperty().bind(loader.state.shown);
  }

  private void show(Details details) {
    facts.getChildren().clear();
    details.facts().forEach((label, value) -> facts.getChildren().add(fact(label, value)));
    partitions.getItems().setAll(details.partitions());
    if (details.partitions().isEmpty()) {
      split.getItems().remove(partitionsPane);
    }
    allSettings = details.settings();
    showSettings();
  }

  private void showSettings() {
    String wanted = filter.getText().strip().toLowerCase(Locale.ROOT);
    settings
        .getItems()
        .setAll(
            allSettings.orElse(Map.of()).entrySet().stream()
                .filter(entry -> entry.getKey().toLowerCase(Locale.ROOT).contains(wanted))
                .toList());
    PaneState shown = PaneState.READY;
    if (allSettings.isEmpty()) {
      shown = PaneState.empty(Words.get("details.hidden"), Words.get("details.hidden.hint"));
    } else if (settings.getItems().isEmpty()) {
      shown = PaneState.empty(Words.get("details.nosettings"), "");
    }
    settingsState.stateProperty().set(shown);
  }

  static Node fact(String label, String value) {
    Label name = new Label(label);
    name.getStyleClass().add("caption");
    Label text = new Label(value);
    text.getStyleClass().add("fact");
    return new VBox(2, name, text);
  }

  private static String leader(TopicDetails.Partition partition) {
    return partition.leader().isPresent()
        ? Integer.toString(partition.leader().getAsInt())
        : Words.get("none");
  }

  private static String brokers(List<Integer> ids) {
    return StringUtils.join(ids, ", ");
  }

  @Override
  public void refresh() {
    loader.load();
  }

  @Override
  public void revisit() {
    refresh();
  }

  @Override
  public void close() {
    loader.cancel();
  }
}
