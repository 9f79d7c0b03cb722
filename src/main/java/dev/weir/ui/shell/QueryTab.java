package dev.weir.ui.shell;

import atlantafx.base.theme.Styles;
import dev.weir.queries.Draft;
import dev.weir.queries.Namespace;
import dev.weir.ui.editor.EditorPane;
import dev.weir.ui.editor.EditorServices;
import dev.weir.ui.results.ResultsPane;
import dev.weir.ui.support.Background;
import dev.weir.ui.support.Rehearsal;
import dev.weir.ui.support.SqlArea;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.binding.Bindings;
import javafx.beans.property.DoubleProperty;
import javafx.geometry.Orientation;
import javafx.scene.control.SplitPane;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** An editor above its results. */
final class QueryTab extends WorkTab {
  private final Shared shared;
  private final Draft draft;
  private final DoubleProperty editorShare;
  private @Nullable Panes panes;

  private record Panes(EditorPane editor, ResultsPane results) {}

  QueryTab(Shared shared, Draft draft, DoubleProperty editorShare) {
    super(draft.id(), draft.title(), Feather.TERMINAL);
    this.shared = shared;
    this.draft = draft;
    this.editorShare = editorShare;
  }

  /** Adds the parts of a tab that runs nothing and is never saved. */
  static void addTo(Rehearsal rehearsal, Shared shared) {
    EditorServices inert = shared.editors().on(Background.inert());
    Draft draft = Draft.create("", "SELECT 1\nFROM t", "", Namespace.DEFAULT);
    Supplier<ResultsPane> results =
        () ->
            new ResultsPane(
                inert.background(),
                shared.workspace().home()::tempDir,
                inert.files(),
                failure -> Optional.empty());
    rehearsal
        .add(() -> new SqlArea(inert.background()))
        .add(results)
        .add(() -> new EditorPane(inert, draft, () -> results.get().newRun(), () -> {}));
  }

  EditorPane editor() {
    return panes().editor();
  }

  ResultsPane results() {
    return panes().results();
  }

  String title() {
    return panes == null ? draft.title() : panes.editor().titleProperty().get();
  }

  String file() {
    return panes == null ? draft.file() : panes.editor().file();
  }

  private Panes panes() {
    if (panes == null) {
      var results =
          new ResultsPane(
              shared.background(),
              shared.workspace().home()::tempDir,
              shared.editors().files(),
              failure -> editor().remedy(failure));
      var editor = new EditorPane(shared.editors(), draft, results::newRun, shared.tablesChanged());
      panes = new Panes(editor, results);
      var split = new SplitPane(editor, results);
      split.setOrientation(Orientation.VERTICAL);
      split.heightProperty().subscribe(height -> split.setDividerPositions(editorShare.get()));
      split.addEventFilter(
          MouseEvent.MOUSE_RELEASED, event -> editorShare.set(split.getDividerPositions()[0]));
      setContent(split);
      textProperty()
          .bind(Bindings.concat(editor.titleProperty(), editor.unsaved().map(u -> u ? " •" : "")));
      editor.runningProperty().subscribe((before, running) -> showRunning(running));
    }
    return panes;
  }

  private void showRunning(boolean running) {
    getGraphic().pseudoClassStateChanged(Styles.STATE_ACCENT, running);
    ((FontIcon) getGraphic()).setIconCode(running ? Feather.ACTIVITY : Feather.TERMINAL);
  }

  @Override
  void activate() {
    editor().area().requestFocus();
  }

  @Override
  List<String> lostByQuitting() {
    List<String> losses = new ArrayList<>();
    if (panes != null) {
      losses.addAll(lossIf(editor().isWriting(), "loss.write", title()));
      losses.addAll(lossIf(results().isExporting(), "loss.export", title()));
    }
    return losses;
  }

  @Override
  List<String> lostByClosing() {
    List<String> losses = new ArrayList<>(lostByQuitting());
    losses.addAll(lossIf(editor().hasUnsavedText(), "loss.text", title()));
    return losses;
  }

  @Override
  void close() {
    editor().close();
    panes().results().close();
  }

  @Override
  void suspend() {
    if (panes != null) {
      panes.editor().suspend();
      panes.results().close();
    }
  }
}
