package dev.weir.ui.support;

import dev.weir.sql.Token;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.IndexRange;
import javafx.scene.control.MenuItem;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import org.apache.commons.lang3.StringUtils;
import org.fxmisc.richtext.CodeArea;
import org.jspecify.annotations.Nullable;

/** A text area for SQL or YAML, with line numbers and highlighting. */
public final class ScriptArea extends CodeArea {
  /** A range that stands out from the text around it. */
  public enum Mark {
    ERROR,
    BRACKET,
    MATCH
  }

  /** The whole text and its tokens. */
  public record Lexed(String text, List<Token> tokens) {}

  private final Syntax syntax;
  private final Highlighter highlighter;

  public ScriptArea(Background background, Syntax syntax) {
    this.syntax = syntax;
    getStyleClass().add("script-area");
    getStylesheets().add(ScriptArea.class.getResource("script-area.css").toExternalForm());
    setStyle("-fx-font-family: '" + Theme.monospaceFamily() + "';");
    setAccessibleRole(AccessibleRole.TEXT_AREA);
    setParagraphGraphicFactory(ScriptArea::lineNumber);
    highlighter = new Highlighter(this, background);
    setOnContextMenuRequested(
        event -> editMenu().show(getScene().getWindow(), event.getScreenX(), event.getScreenY()));
  }

  private ContextMenu editMenu() {
    boolean selected = getSelection().getLength() > 0;
    return new ContextMenu(
        command("cut", this::cut, selected && isEditable()),
        command("copy", this::copy, selected),
        command("paste", this::paste, isEditable()),
        command("selectAll", this::selectAll, true));
  }

  private static MenuItem command(String key, Runnable action, boolean enabled) {
    MenuItem item = Nodes.menuItem(Texts.SUPPORT.get(key), action);
    item.setDisable(!enabled);
    return item;
  }

  private static Node lineNumber(int paragraph) {
    var number = new Text(StringUtils.leftPad(Integer.toString(paragraph + 1), 5) + "  ");
    number.getStyleClass().add("line-number");
    return new TextFlow(number);
  }

  public Syntax syntax() {
    return syntax;
  }

  /** Replaces the whole text, with no way to undo. */
  public void load(String text) {
    replaceText(text);
    getUndoManager().forgetHistory();
    moveTo(0);
    showParagraphAtTop(0);
  }

  /** Replaces the ranges of one kind, given in order. Any edit clears them all. */
  public void mark(Mark mark, List<IndexRange> ranges) {
    highlighter.mark(mark, ranges);
  }

  /** Null while a change is still being read. */
  public ObservableValue<@Nullable Lexed> lexed() {
    return highlighter.lexed();
  }
}
