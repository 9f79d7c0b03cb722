package dev.weir.bench;

import static dev.weir.bench.BenchWindow.onFx;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Labeled;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;

/** Works the tree and the table tab of a real window, and times what a user would wait for. */
final class ExplorerDriver {
  /** A user's pause before a click. */
  private static final long THINKING_MILLIS = 1_000;

  private final Parent window;

  ExplorerDriver(Parent window) {
    this.window = window;
  }

  /** Milliseconds from the action to the end of the first layout in which the condition holds. */
  double time(Runnable action, BooleanSupplier done) {
    CompletableFuture<Long> end = new CompletableFuture<>();
    Runnable check =
        () -> {
          if (done.getAsBoolean()) {
            end.complete(System.nanoTime());
          }
          Platform.requestNextPulse();
        };
    long start =
        onFx(
            () -> {
              long now = System.nanoTime();
              action.run();
              window.getScene().addPostLayoutPulseListener(check);
              Platform.requestNextPulse();
              return now;
            });
    long nanos = end.orTimeout(2, TimeUnit.MINUTES).join() - start;
    Platform.runLater(() -> window.getScene().removePostLayoutPulseListener(check));
    return nanos / 1e6;
  }

  static void rest(long millis) {
    BenchWindow.pause(Duration.ofMillis(millis));
  }

  /** Double-clicks the topic in the tree, and times until its columns show. */
  double open(String topic) {
    time(() -> type("#tree-filter", topic), () -> line(topic).isPresent());
    rest(THINKING_MILLIS);
    TableView<?> before = onFx(() -> this.<TableView<?>>find("#schema-columns").orElse(null));
    return time(
        () ->
            line(topic)
                .orElseThrow()
                .fireEvent(
                    new MouseEvent(
                        MouseEvent.MOUSE_CLICKED,
                        0,
                        0,
                        0,
                        0,
                        MouseButton.PRIMARY,
                        2,
                        false,
                        false,
                        false,
                        false,
                        false,
                        false,
                        false,
                        false,
                        false,
                        true,
                        null)),
        () -> filled("#schema-columns").filter(table -> table != before).isPresent());
  }

  double showMessages() {
    rest(THINKING_MILLIS);
    return time(() -> press("#show-messages"), () -> filled("#message-list").isPresent());
  }

  private Optional<TableView<?>> filled(String id) {
    return this.<TableView<?>>find(id).filter(table -> !table.getItems().isEmpty());
  }

  Optional<Node> line(String name) {
    return find("#tree-lines").stream()
        .flatMap(tree -> tree.lookupAll(".list-cell").stream())
        .filter(
            cell ->
                cell.isVisible() && String.valueOf(cell.getAccessibleText()).startsWith(name + ","))
        .findFirst();
  }

  void press(String button) {
    this.<ButtonBase>find(button).orElseThrow().fire();
  }

  void type(String field, String text) {
    this.<TextField>find(field).orElseThrow().setText(text);
  }

  String text(String label) {
    return this.<Labeled>find(label).map(Labeled::getText).orElse("");
  }

  /** A node that is showing. This runs in every frame, so it passes over hidden tabs. */
  @SuppressWarnings("unchecked") // The id decides the type.
  <T extends Node> Optional<T> find(String id) {
    return Optional.ofNullable((T) find(window, id.substring(1)));
  }

  private static Node find(Node node, String id) {
    if (!node.isVisible()) {
      return null;
    } else if (id.equals(node.getId()) || node.getStyleClass().contains(id)) {
      return node;
    } else if (node instanceof Parent parent && !(node instanceof VirtualFlow)) {
      for (Node child : parent.getChildrenUnmodifiable()) {
        Node found = find(child, id);
        if (found != null) {
          return found;
        }
      }
    }
    return null;
  }
}
