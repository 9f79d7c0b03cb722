package dev.weir.ui.connection;

import dev.weir.ui.support.Fxml;
import dev.weir.ui.support.Nodes;
import javafx.beans.NamedArg;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;

/**
 * A label, an input and a hint, in columns that line up from row to row. A check box holds its
 * hint.
 */
public final class FormRow extends HBox {
  /** Any narrower, and a hint would wrap into a sliver. */
  private static final double WIDTH_FOR_HINTS = 700;

  @FXML private Label caption;
  @FXML private StackPane slot;
  @FXML private Label advice;

  public FormRow(
      @NamedArg("label") String label,
      @NamedArg(value = "hint", defaultValue = "") String hint,
      @NamedArg("input") Node input) {
    Fxml.load(this, "form-row");
    caption.setText(label);
    caption.setLabelFor(input);
    if (input instanceof CheckBox box) {
      box.setText(hint);
      getChildren().setAll(caption, box);
    } else {
      advice.setText(hint);
      Nodes.showWhile(advice, widthProperty().greaterThan(WIDTH_FOR_HINTS));
      input.setAccessibleHelp(hint);
      slot.getChildren().add(input);
    }
  }
}
