package dev.weir.problem;

import org.apache.flink.runtime.throwable.ThrowableAnnotation;
import org.apache.flink.runtime.throwable.ThrowableType;
import org.jspecify.annotations.Nullable;

/** A failure whose message is written for the user: the cause first, then the likely fix. */
@ThrowableAnnotation(ThrowableType.NonRecoverableError) // In a job, a restart would not mend it.
public class ProblemException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public ProblemException(String message) {
    this(message, null);
  }

  public ProblemException(String message, @Nullable Throwable cause) {
    super(Redactor.redact(message), cause);
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
