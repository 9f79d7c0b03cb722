package dev.weir.ui.support;

import atlantafx.base.theme.Styles;
import javafx.beans.NamedArg;
import javafx.scene.control.Button;
import javafx.scene.control.Tooltip;
import org.kordamp.ikonli.javafx.FontIcon;

/** A flat button that shows only an icon. Its text is its tooltip and its accessible name. */
public final class IconButton extends Button {
  public IconButton(@NamedArg("icon") String icon, @NamedArg("text") String text) {
    super(text, new FontIcon(icon));
    getStyleClass().addAll(Styles.BUTTON_ICON, Styles.FLAT);
    setMnemonicParsing(false);
    setAccessibleText(text);
    // A tooltip is a window of its own, too dear to build for every button at start.
    hoverProperty()
        .addListener(
            hover -> {
              if (getTooltip() == null) {
                setTooltip(new Tooltip(text));
              }
            });
  }
}
