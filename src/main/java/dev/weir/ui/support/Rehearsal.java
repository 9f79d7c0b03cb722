package dev.weir.ui.support;

import dev.weir.problem.Cancellation;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Separator;
import javafx.scene.control.SplitPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;

/**
 * Builds, styles and lays out views that nobody sees, so that the first real ones find their
 * classes, style sheets and fonts ready. JavaFX's CSS tables are not safe for other threads, so it
 * takes short turns on the JavaFX thread.
 */
public final class Rehearsal {
  private static final Duration BETWEEN_TURNS = Duration.ofMillis(25);

  private final Deque<Runnable> turns = new ArrayDeque<>();
  private final StackPane stage = new StackPane();
  private final Pane host;

  /** JavaFX remembers matched styles for each scene, so the host is part of the real one. */
  public Rehearsal(Pane host) {
    this.host = host;
    stage.setVisible(false);
    stage.setManaged(false);
    stage.resize(1000, 300);
    turns.add(() -> host.getChildren().add(stage));
    // One kind at a time first, or a whole pane would pay for all of them in one turn.
    add(() -> new SplitPane(new Region(), new Region()));
    add(() -> new HBox(new ToggleButton("a"), new Separator(), new Hyperlink("a")));
    add(() -> new ScrollPane(new ProgressBar(0)));
    add(() -> new ComboBox<>(FXCollections.observableArrayList("a")));
  }

  public Rehearsal add(Supplier<? extends Node> view) {
    turns.add(() -> stage.getChildren().setAll(view.get()));
    // The next frame may have done both already.
    turns.add(stage::applyCss);
    turns.add(stage::layout);
    return this;
  }

  public void play(Background background, Cancellation cancellation) {
    background.after(
        BETWEEN_TURNS,
        cancellation,
        () -> {
          turns.remove().run();
          if (turns.isEmpty()) {
            host.getChildren().remove(stage);
          } else {
            play(background, cancellation);
          }
        });
  }
}
