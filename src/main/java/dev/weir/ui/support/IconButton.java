package dev.weir.ui.support;

import atlantafx.base.theme.Styles;
import javafx.beans.NamedArg;
import javafx.scene.control.Button;
import org.kordamp.ikonli.javafx.FontIcon;

/** A flat button that shows only an icon. Its text is its tooltip and its accessible name. */
public final class IconButton extends Button {
  public IconButton(@NamedArg("icon") String icon, @NamedArg("text") String text) {
    super(text, new FontIcon(icon));
    getStyleClass().addAll(Styles.BUTTON_ICON, Styles.FLAT);
    setMnemonicParsing(false);
    setAccessibleText(text);
    Nodes.tip(this, text);
  }
}
