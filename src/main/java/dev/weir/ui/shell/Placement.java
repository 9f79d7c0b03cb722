package dev.weir.ui.shell;

import dev.weir.ui.support.OpeningSize;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Rectangle2D;
import javafx.stage.Screen;
import javafx.stage.Stage;

/** Puts the window where it was, and follows where it goes. */
final class Placement {
  private static final double FIRST_WIDTH = 1280;
  private static final double FIRST_HEIGHT = 800;

  /** The window's place when it is not maximized. */
  final ObjectProperty<Layout.Frame> frame = new SimpleObjectProperty<>();

  private final Stage stage;

  Placement(Stage stage, Layout layout) {
    this.stage = stage;
    Layout.Frame start =
        Optional.ofNullable(layout.frame())
            .filter(Placement::isOnScreen)
            .orElseGet(Placement::first);
    frame.set(start);
    stage.setMinWidth(760);
    stage.setMinHeight(480);
    place(start);
    stage.setOnShown(
        event -> OpeningSize.keep(stage, start.width(), start.height(), () -> place(start)));
    stage.setMaximized(layout.maximized());
    for (ObservableValue<Number> edge :
        List.of(
            stage.xProperty(), stage.yProperty(), stage.widthProperty(), stage.heightProperty())) {
      edge.addListener((value, before, now) -> follow());
    }
  }

  private void place(Layout.Frame wanted) {
    stage.setX(wanted.x());
    stage.setY(wanted.y());
    stage.setWidth(wanted.width());
    stage.setHeight(wanted.height());
  }

  boolean isMaximized() {
    return stage.isMaximized();
  }

  private void follow() {
    if (stage.isShowing() && !stage.isMaximized() && !stage.isIconified()) {
      frame.set(new Layout.Frame(stage.getX(), stage.getY(), stage.getWidth(), stage.getHeight()));
    }
  }

  /** The title bar must be within reach: the screen it was on may be gone. */
  private static boolean isOnScreen(Layout.Frame frame) {
    return frame.width() > 0
        && frame.height() > 0
        && !Screen.getScreensForRectangle(frame.x(), frame.y(), frame.width(), 30).isEmpty();
  }

  private static Layout.Frame first() {
    Rectangle2D screen = Screen.getPrimary().getVisualBounds();
    double width = Math.min(FIRST_WIDTH, screen.getWidth());
    double height = Math.min(FIRST_HEIGHT, screen.getHeight());
    return new Layout.Frame(
        screen.getMinX() + (screen.getWidth() - width) / 2,
        screen.getMinY() + (screen.getHeight() - height) / 2,
        width,
        height);
  }
}
