package dev.weir.catalog.messages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.problem.Cancellation;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Looks for a search's text in bytes, as they are and with JSON's escapes resolved. */
abstract class Finder {
  /** What one pass over some bytes found. */
  enum Outcome {
    FOUND,
    ABSENT,
    /** Not found, but the bytes hold a backslash. */
    MAYBE_ESCAPED
  }

  /** For one thread. Refuses a regular expression that is not valid. */
  static Finder of(Search search, Cancellation cancellation) {
    boolean bytesSuffice =
        search.matchCase() || search.text().codePoints().allMatch(Finder::foldsAsAscii);
    return !search.regex() && bytesSuffice
        ? new ByteFinder(search.text().getBytes(UTF_8), search.matchCase())
        : new PatternFinder(search, cancellation);
  }

  private static boolean foldsAsAscii(int c) {
    return c < 0x80 || (Character.toLowerCase(c) == c && Character.toUpperCase(c) == c);
  }

  final boolean findsIn(@Nullable ByteBuffer part) {
    if (part == null) {
      return false;
    }
    int from = part.arrayOffset() + part.position();
    return findsIn(part.array(), from, from + part.remaining());
  }

  final boolean findsIn(byte[] bytes, int from, int end) {
    Outcome asStored = scan(bytes, from, end);
    if (asStored != Outcome.MAYBE_ESCAPED) {
      return asStored == Outcome.FOUND;
    }
    ByteBuffer text = Escapes.resolve(bytes, from, end);
    return scan(text.array(), 0, text.limit()) == Outcome.FOUND;
  }

  abstract Outcome scan(byte[] bytes, int from, int end);
}
