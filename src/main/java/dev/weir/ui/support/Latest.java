package dev.weir.ui.support;

import dev.weir.problem.Cancellation;
import dev.weir.problem.ProblemException;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;

/** A slot for one piece of work: starting another cancels it, so a slow answer never wins. */
public final class Latest {
  private final Background background;
  private Cancellation current = new Cancellation();

  public Latest(Background background) {
    this.background = background;
  }

  public <T> void run(
      Function<Cancellation, T> work, Consumer<T> done, Consumer<ProblemException> failed) {
    background.run(replace(), work, done, failed);
  }

  /** Debounces: the action runs on the JavaFX thread once this slot was left alone that long. */
  public void after(Duration delay, Runnable action) {
    background.after(delay, replace(), action);
  }

  public void cancel() {
    current.cancel();
  }

  private Cancellation replace() {
    current.cancel();
    current = new Cancellation();
    return current;
  }
}
