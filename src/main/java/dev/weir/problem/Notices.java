package dev.weir.problem;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Carries remarks for the user out of code that Flink calls, whose interfaces have no room for
 * them. While one is open, it hears each distinct remark posted on its thread.
 */
public final class Notices implements AutoCloseable {
  private static final ThreadLocal<@Nullable Notices> OPEN = new ThreadLocal<>();

  private final Consumer<String> listener;
  private final Set<String> heard = new HashSet<>();
  private final @Nullable Notices outer = OPEN.get();

  private Notices(Consumer<String> listener) {
    this.listener = listener;
  }

  public static Notices to(Consumer<String> listener) {
    Notices notices = new Notices(listener);
    OPEN.set(notices);
    return notices;
  }

  public static void post(String text) {
    Notices notices = OPEN.get();
    if (notices == null) {
      LoggerFactory.getLogger(Notices.class).info(text);
    } else if (notices.heard.add(text)) {
      notices.listener.accept(Redactor.redact(text));
    }
  }

  @Override
  public void close() {
    OPEN.set(outer);
  }
}
