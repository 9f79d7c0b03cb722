package dev.weir.schema.json;

import static dev.weir.schema.json.JsonSyntax.HIGH_BITS;
import static dev.weir.schema.json.JsonSyntax.ONES;

/**
 * Finds bytes without decoding them. It tests eight places at a time for the term's first and last
 * byte, and for a backslash, and compares the whole term only where both bytes fit.
 */
public final class ByteSearch {
  /** What the bytes as they stand say about a term. */
  public enum Outcome {
    FOUND,
    ABSENT,
    /** Not there as it is spelled, but an escape could hide it. */
    MAYBE_ESCAPED
  }

  private static final long BACKSLASHES = ONES * '\\';
  private static final int LOWER_CASE_BIT = 0x20;

  private final byte[] term;

  /** By place in the term, the bit that makes a capital equal to its small letter. */
  private final byte[] folds;

  public ByteSearch(byte[] term, boolean matchCase) {
    this.term = term.clone();
    folds = new byte[term.length];
    for (int i = 0; i < term.length; i++) {
      int lower = term[i] | LOWER_CASE_BIT;
      if (!matchCase && lower >= 'a' && lower <= 'z') {
        this.term[i] = (byte) lower;
        folds[i] = LOWER_CASE_BIT;
      }
    }
  }

  public Outcome scan(byte[] bytes, int from, int end) {
    int last = term.length - 1;
    long firstByte = repeated(term[0]);
    long firstFold = repeated(folds[0]);
    long lastByte = repeated(term[last]);
    long lastFold = repeated(folds[last]);
    long backslashes = 0;
    int at = from;
    for (int lastWord = end - last - Long.BYTES; at <= lastWord; at += Long.BYTES) {
      long heads = JsonSyntax.word(bytes, at);
      long tails = JsonSyntax.word(bytes, at + last);
      backslashes |= zeroBytes(heads ^ BACKSLASHES);
      long candidates =
          zeroBytes(((heads | firstFold) ^ firstByte) | ((tails | lastFold) ^ lastByte));
      if (candidates != 0 && isAtAny(bytes, at, candidates)) {
        return Outcome.FOUND;
      }
    }
    for (; at < end; at++) {
      if (at + last < end && isAt(bytes, at)) {
        return Outcome.FOUND;
      }
      backslashes |= bytes[at] == '\\' ? 1 : 0;
    }
    return backslashes == 0 ? Outcome.ABSENT : Outcome.MAYBE_ESCAPED;
  }

  private boolean isAtAny(byte[] bytes, int word, long candidates) {
    for (long left = candidates; left != 0; left &= left - 1) {
      if (isAt(bytes, word + Long.numberOfTrailingZeros(left) / Byte.SIZE)) {
        return true;
      }
    }
    return false;
  }

  private boolean isAt(byte[] bytes, int at) {
    for (int i = 0; i < term.length; i++) {
      if ((bytes[at + i] | folds[i]) != term[i]) {
        return false;
      }
    }
    return true;
  }

  /** Marks every zero byte; it may mark others too, but only above one that is zero. */
  private static long zeroBytes(long word) {
    return (word - ONES) & ~word & HIGH_BITS;
  }

  private static long repeated(byte value) {
    return ONES * (value & 0xff);
  }
}
