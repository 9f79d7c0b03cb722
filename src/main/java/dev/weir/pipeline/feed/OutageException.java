package dev.weir.pipeline.feed;

import dev.weir.problem.ProblemException;
import org.jspecify.annotations.Nullable;

/** A source does not answer now, but may again: a pipeline restarts a few times before it fails. */
public final class OutageException extends ProblemException {
  private static final long serialVersionUID = 1;

  public OutageException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
