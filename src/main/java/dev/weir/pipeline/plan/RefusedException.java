package dev.weir.pipeline.plan;

import dev.weir.problem.ProblemException;

/** Going on could lose or double rows. Each interface says in its own words how to overrule it. */
public final class RefusedException extends ProblemException {
  private static final long serialVersionUID = 1;

  private final StartOptions remedy;

  public RefusedException(String message, StartOptions remedy) {
    super(message);
    this.remedy = remedy;
  }

  /** The options with which the pipeline would start regardless. */
  public StartOptions remedy() {
    return remedy;
  }
}
