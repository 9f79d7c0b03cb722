package dev.weir.connector.registry;

import dev.weir.problem.ProblemException;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The registry gave no usable answer, which says nothing of any message. The text is a clause. */
final class RegistryFault extends ProblemException {
  private static final long serialVersionUID = 1;

  private final boolean forbidden;

  RegistryFault(String clause, boolean forbidden, @Nullable Throwable cause) {
    super(clause, cause);
    this.forbidden = forbidden;
  }

  /** Whether the account is known, and only lacks the right to ask this. */
  boolean isForbidden() {
    return forbidden;
  }

  ProblemException asSentence() {
    return new ProblemException(StringUtils.capitalize(getMessage()) + ".", this);
  }
}
