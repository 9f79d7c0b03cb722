package dev.weir.catalog.messages;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.HexFormat;

/** Resolves JSON's escapes in bytes that need not be JSON. Any other backslash stays as it is. */
final class Escapes {
  private static final int UNICODE_LENGTH = 6;

  private Escapes() {}

  /** Returns how many bytes it wrote. */
  static int resolve(byte[] in, int from, int end, byte[] target) {
    ByteBuffer out = ByteBuffer.wrap(target);
    int copied = from;
    for (int at = from; at < end - 1; at++) {
      if (in[at] == '\\') {
        int simple = "\"\\/bfnrt".indexOf(in[at + 1]);
        int codePoint =
            simple >= 0 ? "\"\\/\b\f\n\r\t".charAt(simple) : escapedCodePoint(in, at, end);
        if (codePoint >= 0) {
          out.put(in, copied, at - copied).put(Character.toString(codePoint).getBytes(UTF_8));
          copied = at + (simple >= 0 ? 2 : UNICODE_LENGTH * Character.charCount(codePoint));
          at = copied - 1;
        }
      }
    }
    return out.put(in, copied, end - copied).position();
  }

  /** Negative for a broken escape, and for half of a surrogate pair. */
  private static int escapedCodePoint(byte[] in, int at, int end) {
    int first = escapedUnit(in, at, end);
    if (first < 0 || !Character.isSurrogate((char) first)) {
      return first;
    }
    int second = escapedUnit(in, at + UNICODE_LENGTH, end);
    return second >= 0 && Character.isSurrogatePair((char) first, (char) second)
        ? Character.toCodePoint((char) first, (char) second)
        : -1;
  }

  private static int escapedUnit(byte[] in, int at, int end) {
    if (at + UNICODE_LENGTH > end || in[at] != '\\' || in[at + 1] != 'u') {
      return -1;
    }
    int unit = 0;
    for (int i = at + 2; i < at + UNICODE_LENGTH; i++) {
      if (!HexFormat.isHexDigit(in[i])) {
        return -1;
      }
      unit = unit << 4 | HexFormat.fromHexDigit(in[i]);
    }
    return unit;
  }
}
