package dev.weir.pipeline.status;

import java.io.Serializable;

/**
 * What this run has done so far.
 *
 * @param rows handed to the targets, committed or not
 * @param rejected dirty messages, those of the runs it resumes included
 * @param skipped messages that the format was told to pass over
 * @param trimmed messages with fields that a fixed schema left out
 * @param lag about how many messages are yet to be read, or -1 if unknown
 */
public record Counts(long messages, long rows, long rejected, long skipped, long trimmed, long lag)
    implements Serializable {
  public static final Counts NONE = new Counts(0, 0, 0, 0, 0, -1);

  public Counts plus(Counts other) {
    return new Counts(
        messages + other.messages,
        rows + other.rows,
        rejected + other.rejected,
        skipped + other.skipped,
        trimmed + other.trimmed,
        lag < 0 ? other.lag : lag + Math.max(0, other.lag));
  }
}
