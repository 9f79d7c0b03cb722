package dev.weir.ui.explorer;

import dev.weir.ui.support.Fxml;
import javafx.scene.Parent;

/** Loads the parts of a table's tab. */
final class Views {
  private Views() {}

  /** The tab has the style sheet; each further copy would be matched against every cell again. */
  static void loadPart(Parent part, String name) {
    Fxml.load(part, name).getStylesheets().clear();
  }
}
