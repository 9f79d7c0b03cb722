package dev.weir.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.ui.support.Background;
import dev.weir.ui.support.Theme;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.robot.Motion;
import org.testfx.util.WaitForAsyncUtils;

/** A test that drives a real window, which Monocle draws with no display. */
public abstract class FxTest extends FxRobot {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  protected final Background background = Background.forWindow();
  protected Stage stage;

  @BeforeEach
  final void openStage() throws TimeoutException {
    FxToolkit.registerPrimaryStage();
    stage =
        onFx(
            () -> {
              Theme.LIGHT.apply();
              Clipboard.getSystemClipboard().clear();
              return new Stage();
            });
  }

  /** Also fails the test if anything was thrown on the JavaFX thread. */
  @AfterEach
  final void closeWindows() throws Throwable {
    release(new KeyCode[0]);
    release(new MouseButton[0]);
    interact(() -> List.copyOf(Window.getWindows()).forEach(Window::hide));
    WaitForAsyncUtils.checkException();
  }

  /** Builds the view on the JavaFX thread, and shows it in a window of 1280 by 800. */
  protected <T extends Parent> T show(Callable<T> view) {
    T root =
        onFx(
            () -> {
              T built = view.call();
              stage.setScene(new Scene(built, 1280, 800));
              stage.show();
              return built;
            });
    WaitForAsyncUtils.waitForFxEvents();
    return root;
  }

  public static <T> T onFx(Callable<T> query) {
    return WaitForAsyncUtils.waitForAsyncFx(PATIENCE.toMillis(), query);
  }

  /** Waits until the assertions, which run on the JavaFX thread, pass. */
  public static void eventually(Runnable assertions) {
    Awaitility.await()
        .atMost(PATIENCE)
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(20))
        .untilAsserted(
            () -> {
              AssertionError failure = onFx(() -> failureOf(assertions));
              if (failure != null) {
                throw failure;
              }
            });
  }

  private static AssertionError failureOf(Runnable assertions) {
    try {
      assertions.run();
      return null;
    } catch (AssertionError failure) {
      return failure;
    }
  }

  /** Waits for a node that is really showing; the query is a CSS selector or the node's text. */
  @SuppressWarnings("TypeParameterUnusedInFormals") // As TestFX's own queries.
  public <T extends Node> T visible(String query) {
    List<T> found = new ArrayList<>();
    eventually(
        () -> {
          found.addAll(lookup(query).match(FxTest::isShowing).<T>queryAll());
          assertThat(found).as("nodes showing for %s", query).isNotEmpty();
        });
    return found.get(0);
  }

  public static boolean isShowing(Node node) {
    return node.isVisible() && (node.getParent() == null || isShowing(node.getParent()));
  }

  /** Clicks a node once it is showing and enabled. */
  public void click(String query) {
    List<Node> found = new ArrayList<>();
    eventually(
        () -> {
          for (Window window : List.copyOf(Window.getWindows())) {
            window.getScene().getRoot().applyCss();
            window.getScene().getRoot().layout();
          }
          // Looked up after the layout, which may replace a list's cells.
          Optional<Node> node = lookup(query).match(FxTest::isShowing).tryQuery();
          assertThat(node).as("an enabled node for %s", query).get().matches(n -> !n.isDisabled());
          found.add(node.orElseThrow());
        });
    clickOn(found.get(0), Motion.DIRECT);
  }

  /** Call on the JavaFX thread, as inside {@link #eventually}. */
  public static String clipboard() {
    return Clipboard.getSystemClipboard().getString();
  }
}
