package dev.weir.ui.ingest;

import atlantafx.base.theme.Styles;
import dev.weir.ui.support.Dialogs;
import dev.weir.ui.support.Texts;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;

/** Says why a pipeline was not started, and what starting it anyway would do. */
final class RefusalDialog {
  private static final Texts TEXTS = Texts.of(RefusalDialog.class);

  private RefusalDialog() {}

  static void show(Node owner, StartModel.Refusal refusal) {
    String key = refusal.forgetsState() ? "refused.restart" : "refused.append";
    Dialog<ButtonType> dialog =
        Dialogs.ask(
            owner,
            TEXTS.get("refused"),
            Dialogs.paragraph(refusal.reason().getMessage() + "\n\n" + TEXTS.get(key)),
            TEXTS.get(key + ".yes"),
            refusal.goAhead());
    // Enter may still be held down from the shortcut that ran the pipeline.
    Button goAhead = Dialogs.acceptButton(dialog);
    goAhead.setDefaultButton(false);
    goAhead.getStyleClass().add(Styles.DANGER);
    dialog.show();
    dialog.getDialogPane().lookupButton(ButtonType.CANCEL).requestFocus();
  }
}
