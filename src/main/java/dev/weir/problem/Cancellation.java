package dev.weir.problem;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;

/** Lets one thread ask another's long work to stop, which it does with a CancellationException. */
public final class Cancellation {
  private final CompletableFuture<Boolean> cancelled = new CompletableFuture<>();

  public void cancel() {
    cancelled.complete(true);
  }

  public boolean isCancelled() {
    return cancelled.isDone();
  }

  public void throwIfCancelled() {
    if (isCancelled()) {
      throw new CancellationException();
    }
  }

  /** Runs the action on the cancelling thread, or at once if already cancelled. */
  @SuppressWarnings("FutureReturnValueIgnored") // Nobody waits for a stop request.
  public void onCancel(Runnable action) {
    cancelled.thenRun(action);
  }
}
