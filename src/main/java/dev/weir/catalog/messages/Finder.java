package dev.weir.catalog.messages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.problem.Cancellation;
import dev.weir.schema.json.ByteSearch;
import dev.weir.schema.json.ByteSearch.Outcome;
import java.nio.ByteBuffer;

/** Looks for a search's text in bytes, as they are and with JSON's escapes resolved. */
interface Finder {
  /** For one thread. Refuses a regular expression that is not valid. */
  static Finder of(Search search, Cancellation cancellation) {
    boolean bytesSuffice =
        search.matchCase() || search.text().codePoints().allMatch(Finder::foldsAsAscii);
    return !search.regex() && bytesSuffice
        ? new ByteSearch(search.text().getBytes(UTF_8), search.matchCase())::scan
        : new PatternFinder(search, cancellation);
  }

  private static boolean foldsAsAscii(int c) {
    return c < 0x80 || (Character.toLowerCase(c) == c && Character.toUpperCase(c) == c);
  }

  /** One pass over the bytes as they are. */
  Outcome scan(byte[] bytes, int from, int end);

  @SuppressWarnings("ByteBufferBackingArray") // The offset and the position are both added.
  default boolean findsIn(ByteBuffer part) {
    int from = part.arrayOffset() + part.position();
    return findsIn(part.array(), from, from + part.remaining());
  }

  default boolean findsIn(byte[] bytes, int from, int end) {
    Outcome asStored = scan(bytes, from, end);
    if (asStored != Outcome.MAYBE_ESCAPED) {
      return asStored == Outcome.FOUND;
    }
    // No escape is shorter than its UTF-8.
    byte[] text = new byte[end - from];
    return scan(text, 0, Escapes.resolve(bytes, from, end, text)) == Outcome.FOUND;
  }
}
