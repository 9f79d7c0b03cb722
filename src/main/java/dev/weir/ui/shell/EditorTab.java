package dev.weir.ui.shell;

import atlantafx.base.theme.Styles;
import dev.weir.queries.Draft;
import dev.weir.ui.editor.DocumentPane;
import javafx.beans.binding.Bindings;
import javafx.beans.property.DoubleProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.input.MouseEvent;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** An editor above what its text gives when it runs. */
abstract class EditorTab extends WorkTab {
  final Draft draft;
  private final Ikon icon;
  private final DoubleProperty editorShare;

  EditorTab(Draft draft, Ikon icon, DoubleProperty editorShare) {
    super(draft.id(), draft.title(), icon);
    this.draft = draft;
    this.icon = icon;
    this.editorShare = editorShare;
  }

  /** Builds the content if need be. */
  abstract DocumentPane editor();

  final boolean isBuilt() {
    return getContent() != null;
  }

  final String title() {
    return isBuilt() ? editor().titleProperty().get() : draft.title();
  }

  final String file() {
    return isBuilt() ? editor().file() : draft.file();
  }

  final void arrange(DocumentPane editor, Node below, ObservableValue<Boolean> running) {
    var split = new SplitPane(editor, below);
    split.setOrientation(Orientation.VERTICAL);
    split.heightProperty().subscribe(height -> split.setDividerPositions(editorShare.get()));
    split.addEventFilter(
        MouseEvent.MOUSE_RELEASED, event -> editorShare.set(split.getDividerPositions()[0]));
    setContent(split);
    textProperty()
        .bind(Bindings.concat(editor.titleProperty(), editor.unsaved().map(u -> u ? " •" : "")));
    running.subscribe((before, now) -> showRunning(now));
  }

  private void showRunning(boolean running) {
    getGraphic().pseudoClassStateChanged(Styles.STATE_ACCENT, running);
    ((FontIcon) getGraphic()).setIconCode(running ? Feather.ACTIVITY : icon);
  }

  @Override
  final void activate() {
    editor().area().requestFocus();
  }
}
