package dev.weir.ui.shell;

import dev.weir.queries.Draft;
import dev.weir.queries.Namespace;
import dev.weir.ui.editor.EditorPane;
import dev.weir.ui.editor.EditorServices;
import dev.weir.ui.results.ResultsPane;
import dev.weir.ui.support.Background;
import dev.weir.ui.support.Rehearsal;
import dev.weir.ui.support.ScriptArea;
import dev.weir.ui.support.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.property.DoubleProperty;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** An editor above its results. */
final class QueryTab extends EditorTab {
  private final Shared shared;
  private @Nullable Panes panes;

  private record Panes(EditorPane editor, ResultsPane results) {}

  QueryTab(Shared shared, Draft draft, DoubleProperty editorShare) {
    super(draft, Feather.TERMINAL, editorShare);
    this.shared = shared;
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
        .add(() -> new ScriptArea(inert.background(), Syntax.SQL))
        .add(results)
        .add(() -> new EditorPane(inert, draft, () -> results.get().newRun(), () -> {}));
  }

  @Override
  EditorPane editor() {
    return panes().editor();
  }

  ResultsPane results() {
    return panes().results();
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
      arrange(editor, results, editor.runningProperty());
    }
    return panes;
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
