package dev.weir.pipeline.ctas;

import dev.weir.pipeline.transform.Origin;
import dev.weir.problem.ProblemException;
import org.jspecify.annotations.Nullable;

/** A part of a statement's text, in character offsets; the end is exclusive. */
public record Span(int start, int end) implements Origin {
  /** A refusal that points at a part of the text. With a cause, the cause says why. */
  public static final class Fault extends ProblemException {
    private static final long serialVersionUID = 1;

    private final Span span;

    private Fault(Span span, String message, @Nullable Throwable cause) {
      super(message, cause);
      this.span = span;
    }

    public Span span() {
      return span;
    }
  }

  @Override
  public Fault refuse(String reason) {
    return new Fault(this, reason, null);
  }

  /** The failure as this part's fault, unless it has a place already. */
  Fault blame(RuntimeException failure) {
    return failure instanceof Fault placed
        ? placed
        : new Fault(this, String.valueOf(failure.getMessage()), failure);
  }

  /** Runs a step whose failure is this part's fault. */
  void blaming(Runnable step) {
    try {
      step.run();
    } catch (RuntimeException e) {
      throw blame(e);
    }
  }
}
