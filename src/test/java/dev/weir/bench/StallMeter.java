package dev.weir.bench;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import javafx.application.Platform;

/**
 * Asks the JavaFX thread for a turn every few milliseconds, and keeps the longest wait. That is
 * what a click would have waited, whether for layout, drawing, the garbage collector or a core.
 */
final class StallMeter {
  private static final long PAUSE_NANOS = 4_000_000;

  private StallMeter() {}

  /** The longest stall, in milliseconds, while the work runs on this thread. */
  static long during(Runnable work) {
    var done = new AtomicBoolean();
    CompletableFuture<Long> longest =
        CompletableFuture.supplyAsync(() -> watch(done), task -> new Thread(task).start());
    try {
      work.run();
    } finally {
      done.set(true);
    }
    return longest.join();
  }

  private static long watch(AtomicBoolean done) {
    long longest = 0;
    for (long asked = System.nanoTime(); !done.get(); ) {
      CompletableFuture.runAsync(() -> {}, Platform::runLater).join();
      long answered = System.nanoTime();
      longest = Math.max(longest, answered - asked);
      // Counted from when it should have woken, so that a pause of the whole JVM counts too.
      asked = answered + PAUSE_NANOS;
      LockSupport.parkNanos(PAUSE_NANOS);
    }
    return TimeUnit.NANOSECONDS.toMillis(longest);
  }
}
