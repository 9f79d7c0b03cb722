package dev.weir.ui.shell;

import javafx.scene.control.Tab;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** A tab whose content is built when it is first shown, so that many tabs open as fast as one. */
abstract class WorkTab extends Tab {
  private final String key;

  WorkTab(String key, String title, Ikon icon) {
    this.key = key;
    setText(title);
    setGraphic(new FontIcon(icon));
  }

  /** Tells this tab from the others, across restarts too. */
  final String key() {
    return key;
  }

  /** Builds the content if need be, and gives it the keyboard. */
  abstract void activate();

  /** Runs the action at once, or after asking if closing would lose something. */
  void confirmClose(Runnable close) {
    close.run();
  }

  /** The user closed the tab. */
  abstract void close();

  /** The window is closing. */
  void suspend() {
    close();
  }
}
