package dev.weir.ui.connection;

import dev.weir.connection.SecretPrompt;
import dev.weir.ui.support.Background;
import dev.weir.ui.support.Dialogs;
import dev.weir.ui.support.Texts;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import javafx.scene.Node;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.PasswordField;
import javafx.scene.layout.VBox;

/** Asks in a dialog for a secret that no keychain holds. Only background threads may ask. */
public final class SecretDialog implements SecretPrompt {
  private static final Texts TEXTS = Texts.of(SecretDialog.class);

  private final Node anchor;
  private final Background background;

  /** The dialog opens over the window of {@code anchor}. */
  public SecretDialog(Node anchor, Background background) {
    this.anchor = anchor;
    this.background = background;
  }

  @Override
  public Optional<String> ask(String owner, String what) {
    BlockingQueue<String> answers = new ArrayBlockingQueue<>(1);
    background.later(() -> show(owner, what, answers));
    try {
      return Optional.of(answers.take()).filter(answer -> !answer.isEmpty());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }

  private void show(String owner, String what, BlockingQueue<String> answers) {
    PasswordField secret = new PasswordField();
    secret.setId("secret-answer");
    secret.setAccessibleText(what);
    VBox content =
        new VBox(
            8,
            Dialogs.paragraph(TEXTS.get("ask.text", owner, what)),
            secret,
            Dialogs.paragraph(TEXTS.get("ask.hint")));
    content.getChildren().get(2).getStyleClass().add("text-muted");
    ButtonType accept = new ButtonType(TEXTS.get("ask.accept"), ButtonBar.ButtonData.OK_DONE);
    Dialog<ButtonType> dialog =
        Dialogs.create(anchor, TEXTS.get("ask.title", owner), content, accept, ButtonType.CANCEL);
    dialog.setOnHidden(
        event -> answers.add(accept.equals(dialog.getResult()) ? secret.getText() : ""));
    dialog.show();
    secret.requestFocus();
  }
}
