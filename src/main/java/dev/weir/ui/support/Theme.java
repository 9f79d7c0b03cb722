package dev.weir.ui.support;

import javafx.application.Application;
import org.apache.commons.lang3.SystemUtils;

/** AtlantaFX's Primer, made dense, with colours for ControlsFX, the editor and the grid. */
public enum Theme {
  LIGHT("light.css"),
  DARK("dark.css");

  private final String stylesheet;

  Theme(String stylesheet) {
    this.stylesheet = stylesheet;
  }

  /** Restyles every window, dialog and popup. */
  public void apply() {
    Application.setUserAgentStylesheet("/dev/weir/ui/support/" + stylesheet);
  }

  /** The platform's font for code; JavaFX's own choice is Courier on macOS and Windows. */
  public static String monospaceFamily() {
    if (SystemUtils.IS_OS_MAC) {
      return "Menlo";
    }
    return SystemUtils.IS_OS_WINDOWS ? "Consolas" : "Monospaced";
  }
}
