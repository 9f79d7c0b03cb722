package dev.weir.ui.editor;

import dev.weir.problem.ProblemException;
import dev.weir.queries.Draft;
import dev.weir.queries.FileSave;
import dev.weir.queries.Namespace;
import dev.weir.queries.RunListener;
import dev.weir.queries.SavedQuery;
import dev.weir.queries.ScriptRun;
import dev.weir.ui.support.Dialogs;
import dev.weir.ui.support.Fxml;
import dev.weir.ui.support.Nodes;
import dev.weir.ui.support.Notice;
import dev.weir.ui.support.PaneState;
import dev.weir.ui.support.SqlArea;
import dev.weir.ui.support.Texts;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Control;
import javafx.scene.control.IndexRange;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.Strings;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.model.TwoDimensional;
import org.jspecify.annotations.Nullable;

/** The upper half of a query tab. Its public methods are the commands of the window's menus. */
public final class EditorPane extends BorderPane {
  private static final Texts TEXTS = Texts.of(EditorPane.class);

  private final EditorServices services;
  private final SqlArea area;
  private final EditorViewModel model;
  private final CompletionPopup completion;
  private final EditingAids aids;
  private @Nullable FindBar findBar;

  @FXML private VBox bars;
  @FXML private Button run;
  @FXML private Button runScript;
  @FXML private Button explain;
  @FXML private Button stop;
  @FXML private ToggleButton live;
  @FXML private MenuButton namespace;

  /**
   * @param runs makes the results ready for a run
   * @param tablesChanged hears of a run that may have made, changed or dropped a table
   */
  public EditorPane(
      EditorServices services, Draft draft, Supplier<RunListener> runs, Runnable tablesChanged) {
    this.services = services;
    area = new SqlArea(services.background());
    area.setAccessibleText(TEXTS.get("editor"));
    area.load(draft.text());
    model =
        new EditorViewModel(
            services, draft, () -> area.getContent().snapshot()::getText, runs, this::warn);
    completion = new CompletionPopup(area, services.background(), model::completer);
    aids = new EditingAids(area);
    Fxml.load(this, "editor");
    setCenter(new VirtualizedScrollPane<>(area));
    List.of(run, runScript, explain).forEach(b -> b.disableProperty().bind(model.running));
    for (Control control : List.of(run, runScript, explain, live, namespace)) {
      Nodes.tip(control, TEXTS.get(control.getId() + ".help"));
    }
    stop.disableProperty().bind(model.running.not());
    live.selectedProperty().bindBidirectional(model.live);
    new NamespaceMenu(namespace, model.namespace, services).install();
    namespace.setOnHidden(event -> area.requestFocus());
    live.setOnAction(event -> area.requestFocus());
    area.multiPlainChanges().subscribe(changes -> model.edited());
    model.fault.subscribe((before, now) -> underline(now));
    model.definitionsRun.subscribe((before, now) -> tablesChanged.run());
    model.autosaveSoon();
  }

  public ReadOnlyStringProperty titleProperty() {
    return model.title;
  }

  public ReadOnlyBooleanProperty runningProperty() {
    return model.running;
  }

  /** Whether the tab has a file, and differs from it. */
  public ObservableValue<Boolean> unsaved() {
    return model.modified.and(model.file.isNotEmpty());
  }

  public String file() {
    return model.file.get();
  }

  public Namespace namespace() {
    return model.namespace.get();
  }

  public SqlArea area() {
    return area;
  }

  @FXML
  public void run() {
    run(EditorViewModel.Scope.CARET);
  }

  @FXML
  public void runScript() {
    run(EditorViewModel.Scope.SCRIPT);
  }

  @FXML
  public void explain() {
    run(EditorViewModel.Scope.PLAN);
  }

  private void run(EditorViewModel.Scope scope) {
    completion.hide();
    area.requestFocus();
    if (model.running.get()) {
      Notice.inform(this, TEXTS.get("busy"));
    }
    model.run(scope, area.getSelection().getStart(), area.getSelection().getEnd());
  }

  @FXML
  public void stop() {
    model.stop();
  }

  public void toggleLive() {
    live.setSelected(!live.isSelected());
  }

  public void complete() {
    completion.request();
  }

  public void toggleComment() {
    aids.toggleComment();
  }

  public void find() {
    findBar().open(false);
  }

  public void replace() {
    findBar().open(true);
  }

  public void findNext() {
    findBar().next();
  }

  private FindBar findBar() {
    if (findBar == null) {
      findBar = new FindBar(area, services.background());
      bars.getChildren().add(findBar);
    }
    return findBar;
  }

  /** The button that goes with a failure's message, if any. */
  public Optional<PaneState.Action> remedy(String failure) {
    return model.scanAll(failure).map(scan -> new PaneState.Action(TEXTS.get("scanAll"), scan));
  }

  public void rename() {
    Dialogs.askText(
        this, TEXTS.get("rename"), TEXTS.get("rename.prompt"), model.title.get(), model.title::set);
  }

  /** Keeps the selection, or the whole text, under a name. */
  @FXML
  public void saveNamed() {
    String sql = area.getSelection().getLength() > 0 ? area.getSelectedText() : area.getText();
    Dialogs.askText(
        this,
        TEXTS.get("named.save"),
        TEXTS.get("named.prompt"),
        model.title.get(),
        name ->
            services
                .background()
                .run(
                    cancellation -> services.library().named(),
                    named -> saveNamed(name, sql, named),
                    this::warn));
  }

  private void saveNamed(String name, String sql, List<SavedQuery> named) {
    Runnable save =
        () ->
            services
                .background()
                .run(
                    cancellation -> services.library().save(name, sql),
                    saved -> Notice.inform(this, TEXTS.get("saved", name)),
                    this::warn);
    if (named.stream().anyMatch(query -> query.name().equals(name))) {
      String text = TEXTS.get("named.exists", name);
      Dialogs.confirm(this, TEXTS.get("named.save"), text, TEXTS.get("replace"), save);
    } else {
      save.run();
    }
  }

  public void save() {
    if (file().isEmpty()) {
      saveAs();
    } else {
      saveTo(Path.of(file()));
    }
  }

  public void saveAs() {
    String name = Strings.CI.removeEnd(model.title.get(), ".sql");
    services.files().save(this, name, "sql").ifPresent(this::saveTo);
  }

  private void saveTo(Path target) {
    String name = target.getFileName().toString();
    model.saveTo(
        target,
        (losses, save) -> confirmSave(name, losses, save),
        () -> Notice.inform(this, TEXTS.get("saved", name)));
  }

  private void confirmSave(String name, List<FileSave.Loss> losses, Runnable save) {
    List<String> keys =
        losses.stream().map(loss -> "save." + loss.name().toLowerCase(Locale.ROOT)).toList();
    String text = String.join("\n\n", keys.stream().map(key -> TEXTS.get(key, name)).toList());
    Dialogs.confirm(this, TEXTS.get("save", name), text, TEXTS.get(keys.get(0) + ".yes"), save);
  }

  /** Whether closing the tab would lose text. */
  public boolean hasUnsavedText() {
    return model.modified.get() && !area.getText().isBlank();
  }

  /** Whether a statement such as INSERT is running, or waiting for its turn. */
  public boolean isWriting() {
    return model.isWriting();
  }

  /** Ends the tab for good. */
  public void close() {
    completion.hide();
    model.close();
    area.dispose();
  }

  /** Stops what runs, and leaves the tab to come back at the next start. */
  public void suspend() {
    completion.hide();
    model.suspend();
  }

  private void underline(ScriptRun.@Nullable Fault fault) {
    if (fault == null) {
      area.mark(SqlArea.Mark.ERROR, List.of());
      return;
    }
    int end = Math.max(1, Math.min(area.getLength(), Math.max(fault.end(), fault.start() + 1)));
    int start = Math.max(0, Math.min(fault.start(), end - 1));
    area.mark(SqlArea.Mark.ERROR, List.of(new IndexRange(start, end)));
    area.showParagraphInViewport(
        area.offsetToPosition(start, TwoDimensional.Bias.Forward).getMajor());
  }

  private void warn(ProblemException problem) {
    Notice.warn(this, problem.getMessage());
  }
}
