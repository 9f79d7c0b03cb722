package dev.weir.ui.editor;

import dev.weir.ui.support.ScriptArea;
import dev.weir.ui.support.Syntax;
import java.util.function.UnaryOperator;
import javafx.scene.control.IndexRange;
import javafx.scene.input.DragEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.TransferMode;
import org.fxmisc.richtext.model.TwoDimensional;

/** Indenting, commenting, bracket matching and dropped text. */
final class EditingAids {
  private final ScriptArea area;

  EditingAids(ScriptArea area) {
    this.area = area;
    area.addEventFilter(KeyEvent.KEY_PRESSED, this::pressed);
    area.caretPositionProperty().addListener((caret, before, now) -> markBrackets());
    area.lexed().addListener((lexed, before, now) -> markBrackets());
    area.setOnDragOver(this::dragOver);
    area.setOnDragDropped(this::drop);
  }

  void toggleComment() {
    changeLines(block -> LineEdits.toggleComment(block, area.syntax().lineComment()));
  }

  private void pressed(KeyEvent event) {
    if (event.isConsumed() || event.isControlDown() || event.isMetaDown() || event.isAltDown()) {
      return;
    }
    if (event.getCode() == KeyCode.ENTER) {
      String line = area.getText(area.getCurrentParagraph()).substring(0, area.getCaretColumn());
      area.replaceSelection(
          "\n"
              + (area.syntax() == Syntax.YAML
                  ? LineEdits.yamlIndentAfter(line)
                  : LineEdits.indentOf(line)));
    } else if (event.getCode() != KeyCode.TAB) {
      return;
    } else if (event.isShiftDown()) {
      changeLines(LineEdits::outdent);
    } else if (area.getSelection().getLength() > 0) {
      changeLines(LineEdits::indent);
    } else {
      area.replaceSelection(LineEdits.INDENT);
    }
    area.requestFollowCaret();
    event.consume();
  }

  private void changeLines(UnaryOperator<String> change) {
    IndexRange selection = area.getSelection();
    int first = paragraphAt(selection.getStart());
    // A selection that ends at the start of a line does not include that line.
    int last = paragraphAt(Math.max(selection.getStart(), selection.getEnd() - 1));
    int start = area.getAbsolutePosition(first, 0);
    int end = area.getAbsolutePosition(last, area.getParagraphLength(last));
    String changed = change.apply(area.getText(start, end));
    area.replaceText(start, end, changed);
    if (selection.getLength() > 0) {
      area.selectRange(start, start + changed.length());
    } else {
      area.moveTo(Math.max(start, selection.getStart() + changed.length() - (end - start)));
    }
  }

  private int paragraphAt(int offset) {
    return area.offsetToPosition(offset, TwoDimensional.Bias.Forward).getMajor();
  }

  private void markBrackets() {
    ScriptArea.Lexed lexed = area.lexed().getValue();
    if (lexed != null) {
      area.mark(
          ScriptArea.Mark.BRACKET,
          Brackets.around(lexed.text(), lexed.tokens(), area.getCaretPosition()).stream()
              .map(offset -> new IndexRange(offset, offset + 1))
              .toList());
    }
  }

  private void dragOver(DragEvent event) {
    if (event.getDragboard().hasString()) {
      event.acceptTransferModes(TransferMode.COPY);
      area.moveTo(area.hit(event.getX(), event.getY()).getInsertionIndex());
      area.requestFocus();
    }
  }

  private void drop(DragEvent event) {
    area.replaceSelection(event.getDragboard().getString());
    event.setDropCompleted(true);
  }
}
