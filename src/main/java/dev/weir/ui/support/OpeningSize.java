package dev.weir.ui.support;

import javafx.animation.PauseTransition;
import javafx.stage.Stage;
import javafx.stage.Window;
import javafx.util.Duration;
import javafx.util.Subscription;
import org.apache.commons.lang3.SystemUtils;

/**
 * On X11, JavaFX 21 maps a window at GTK's default size and then resizes it. When the window
 * manager's report of the first size comes late, JavaFX takes it for the user's wish. The same can
 * leave a dialog in the screen's corner, with its title bar outside. This puts it back.
 */
public final class OpeningSize {
  private static final long OPENING_NANOS = 2_000_000_000L;
  private static final Duration SETTLING = Duration.millis(60);
  private static final int MOST_ATTEMPTS = 4;

  private final Window window;
  private final Runnable restore;
  private final double width;
  private final double height;
  private final long deadline = System.nanoTime() + OPENING_NANOS;
  private final PauseTransition settling = new PauseTransition(SETTLING);
  private int attempts;

  private OpeningSize(Window window, double width, double height, Runnable restore) {
    this.window = window;
    this.width = width;
    this.height = height;
    this.restore = restore;
  }

  /** Call as the window opens; it is restored if it turns out smaller than this. */
  public static void keep(Window window, double width, double height, Runnable restore) {
    if (SystemUtils.IS_OS_LINUX) {
      new OpeningSize(window, width, height, restore).watch();
    }
  }

  private void watch() {
    Subscription resizes =
        window
            .widthProperty()
            .subscribe((before, now) -> resized())
            .and(window.heightProperty().subscribe((before, now) -> resized()))
            .and(window.yProperty().subscribe((before, now) -> resized()));
    settling.setOnFinished(
        event -> {
          if (window.getWidth() + 1 < width || window.getHeight() + 1 < height || isCornered()) {
            restore.run();
            // A tiling window manager has the last word.
            if (++attempts == MOST_ATTEMPTS) {
              resizes.unsubscribe();
            }
          }
        });
    resized();
  }

  private boolean isCornered() {
    return window instanceof Stage stage
        && stage.getOwner() != null
        && window.getX() <= 0
        && window.getY() <= 0;
  }

  private void resized() {
    if (System.nanoTime() < deadline) {
      settling.playFromStart();
    }
  }
}
