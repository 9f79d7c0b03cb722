package dev.weir.ui.connection;

import dev.weir.connection.Secrets;
import dev.weir.ui.support.Fxml;
import dev.weir.ui.support.Nodes;
import dev.weir.ui.support.Texts;
import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import javafx.scene.control.TextFormatter;
import javafx.scene.layout.HBox;

/** Text that is masked while it is a secret. A saved secret is never shown, only replaced. */
final class SecretField extends HBox {
  private static final Texts TEXTS = Texts.of(SecretField.class);

  @FXML private PasswordField masked;
  @FXML private TextField plain;
  @FXML private Button reveal;
  @FXML private Button forget;

  private final StringProperty value;
  private final BooleanProperty revealed;

  SecretField(
      StringProperty value, ObservableValue<Boolean> isSecret, String name, String example) {
    this.value = value;
    boolean saved = Secrets.isSealed(value.get());
    this.revealed = new SimpleBooleanProperty(!saved && Secrets.isReference(value.get()));
    Fxml.load(this, "secret-field");

    ObservableValue<Boolean> sealed = value.map(Secrets::isSealed);
    ObservableValue<Boolean> hidden =
        isSecret.flatMap(secret -> revealed.map(shown -> secret && !shown));
    Nodes.showWhile(masked, hidden);
    Nodes.showWhile(plain, hidden.map(is -> !is));
    Nodes.showWhile(forget, sealed);
    Nodes.showWhile(reveal, isSecret.flatMap(secret -> sealed.map(is -> secret && !is)));
    for (TextField field : List.of(masked, plain)) {
      // A text field drops line breaks, but a pasted PEM key needs white space in their place.
      field.setTextFormatter(new TextFormatter<>(SecretField::spacesForLineBreaks));
      field.setAccessibleText(name);
      field.promptTextProperty().bind(sealed.map(is -> is ? TEXTS.get("secret.saved") : example));
    }
    plain.setText(saved ? "" : value.get());
    masked.textProperty().bindBidirectional(plain.textProperty());
    plain.textProperty().addListener((property, before, now) -> value.set(now));
  }

  @Override
  public void requestFocus() {
    (masked.isVisible() ? masked : plain).requestFocus();
  }

  @FXML
  void toggleReveal() {
    revealed.set(!revealed.get());
  }

  @FXML
  void forget() {
    value.set("");
    requestFocus();
  }

  private static TextFormatter.Change spacesForLineBreaks(TextFormatter.Change change) {
    String text = change.getText();
    if (text.contains("\n")) {
      change.setText(String.join(" ", text.lines().toList()));
      int end = change.getRangeStart() + change.getText().length();
      change.selectRange(end, end);
    }
    return change;
  }
}
