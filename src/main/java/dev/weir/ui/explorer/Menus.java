package dev.weir.ui.explorer;

import javafx.scene.control.MenuItem;

/** Items for the menus that are built as they open. */
final class Menus {
  private Menus() {}

  static MenuItem item(String key, Runnable action) {
    return named(Words.get(key), action);
  }

  static MenuItem named(String text, Runnable action) {
    MenuItem item = new MenuItem(text);
    item.setMnemonicParsing(false);
    item.setOnAction(event -> action.run());
    return item;
  }
}
