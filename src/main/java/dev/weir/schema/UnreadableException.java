package dev.weir.schema;

import dev.weir.problem.ProblemException;
import dev.weir.problem.Redactor;

/** A key or value was written by a schema, and cannot be read by it. */
public final class UnreadableException extends ProblemException {
  private static final long serialVersionUID = 1;

  private final String reason;
  private final boolean corrupt;

  /**
   * Names the message and its fault.
   *
   * @param reason goes on from "the message", as in "has a value with schema id 9, which ..."
   * @param corrupt false if the message may be sound, as when the registry is down
   */
  public UnreadableException(
      String topic, Position position, String reason, String remedy, boolean corrupt) {
    super(
        "The message at %s%s %s.%s"
            .formatted(
                position, topic.isEmpty() ? "" : " of topic '" + topic + "'", reason, remedy));
    this.reason = Redactor.redact(reason);
    this.corrupt = corrupt;
  }

  public String reason() {
    return reason;
  }

  /** Only a corrupt message may be passed over. */
  public boolean isCorrupt() {
    return corrupt;
  }
}
