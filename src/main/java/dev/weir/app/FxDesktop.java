package dev.weir.app;

import com.sun.jna.NativeLibrary;
import dev.weir.cli.Desktop;
import dev.weir.problem.ProblemException;
import dev.weir.workspace.Workspace;
import java.util.List;
import java.util.stream.Collectors;
import org.slf4j.bridge.SLF4JBridgeHandler;

/** Opens the window, and explains the ways in which JavaFX fails to on Linux. */
final class FxDesktop implements Desktop {
  private static final String ALTERNATIVE =
      " `weir sql`, `weir ddl` and `weir demo --no-window` need no window.";

  /** A library that JavaFX links to, and the packages that hold it. */
  record Library(String file, String debian, String fedora) {
    boolean isMissing() {
      try {
        NativeLibrary.getInstance(file);
        return false;
      } catch (UnsatisfiedLinkError e) {
        return true;
      }
    }
  }

  // GTK brings the others: X11, Pango, FreeType and Fontconfig.
  private static final List<Library> LIBRARIES =
      List.of(
          new Library("libgtk-3.so.0", "libgtk-3-0", "gtk3"),
          new Library("libXtst.so.6", "libxtst6", "libXtst"));

  @Override
  public void check() {
    if (!System.getProperty("os.name").equals("Linux")) {
      return;
    }
    if (System.getenv().getOrDefault("DISPLAY", "").isEmpty()) {
      throw new ProblemException(
          "There is no display for the window: DISPLAY is not set." + ALTERNATIVE);
    }
    require(LIBRARIES);
  }

  static void require(List<Library> libraries) {
    List<Library> missing = libraries.stream().filter(Library::isMissing).toList();
    if (!missing.isEmpty()) {
      throw new ProblemException(
          "The window needs %s, which cannot be loaded. Run `apt install %s` or `dnf install %s`.%s"
              .formatted(
                  missing.stream().map(Library::file).collect(Collectors.joining(" and ")),
                  missing.stream().map(Library::debian).collect(Collectors.joining(" ")),
                  missing.stream().map(Library::fedora).collect(Collectors.joining(" ")),
                  ALTERNATIVE));
    }
  }

  @Override
  public void open(Workspace workspace) {
    // JavaFX logs through java.util.logging, which would print to the terminal.
    SLF4JBridgeHandler.removeHandlersForRootLogger();
    SLF4JBridgeHandler.install();
    try {
      WindowApp.launch(workspace);
    } catch (UnsupportedOperationException e) {
      throw new ProblemException(
          "Cannot open the window on display %s: %s.%s"
              .formatted(System.getenv("DISPLAY"), e.getMessage(), ALTERNATIVE),
          e);
    }
  }
}
