package dev.weir.pipeline.feed.sls;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.weir.problem.ProblemException;
import java.util.Base64;

/**
 * A place in a shard. The service writes it as a number in Base64, which grows with each log group;
 * the SDK counts on that too.
 */
record Cursor(long number) {
  /** Follows the last position of a shard that takes no more logs and was read to its end. */
  private static final String FINISHED = " finished";

  static Cursor parse(String position) {
    try {
      byte[] digits = Base64.getDecoder().decode(position.replace(FINISHED, ""));
      return new Cursor(Long.parseLong(new String(digits, US_ASCII)));
    } catch (IllegalArgumentException e) {
      throw new ProblemException("\"" + position + "\" is not an SLS cursor.", e);
    }
  }

  static boolean isFinished(String position) {
    return position.endsWith(FINISHED);
  }

  String asFinished() {
    return this + FINISHED;
  }

  boolean isBefore(Cursor other) {
    return number < other.number;
  }

  @Override
  public String toString() {
    return Base64.getEncoder().encodeToString(Long.toString(number).getBytes(US_ASCII));
  }
}
