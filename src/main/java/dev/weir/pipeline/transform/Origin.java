package dev.weir.pipeline.transform;

import dev.weir.problem.ProblemException;
import java.io.Serializable;

/** Where the user wrote a part of a rule, so that a refusal can point there. */
public interface Origin extends Serializable {
  /** For rules that have no place to point at. */
  Origin NOWHERE = ProblemException::new;

  ProblemException refuse(String reason);
}
