package dev.weir.problem;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Carries word of a costly read out of the planner, as {@link Notices} does remarks. While one is
 * open, its listener hears each cost on its thread, and may throw to prevent the read.
 */
public final class Costs implements AutoCloseable {
  private static final ThreadLocal<@Nullable Consumer<String>> LISTENER = new ThreadLocal<>();

  private Costs() {}

  public static Costs to(Consumer<String> listener) {
    LISTENER.set(listener);
    return new Costs();
  }

  /** Where nobody listens, as during EXPLAIN, it is a notice. */
  public static void announce(String cost) {
    Consumer<String> listener = LISTENER.get();
    if (listener == null) {
      Notices.post(cost);
    } else {
      listener.accept(cost);
    }
  }

  @Override
  public void close() {
    LISTENER.remove();
  }
}
