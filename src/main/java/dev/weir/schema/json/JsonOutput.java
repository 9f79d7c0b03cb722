package dev.weir.schema.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.io.NumberOutput;
import dev.weir.problem.ProblemException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;

/** Writes JSON into one array that is used again for each document. For one thread. */
public final class JsonOutput {
  /** A few bytes of a binary format can stand for any amount of JSON. */
  public static final int MAX_BYTES = 64 << 20;

  private static final int LONGEST_PLAIN_SCALE = 400;
  private static final int KEPT_BYTES = 1 << 20;

  private byte[] bytes = new byte[1024];
  private int size;

  /** A string with its quotes, to be written many times. */
  public static byte[] quoted(String text) {
    return ('"' + String.valueOf(JsonStringEncoder.getInstance().quoteAsString(text)) + '"')
        .getBytes(UTF_8);
  }

  /** Whether the bytes are UTF-8, which a string's must be. */
  public static boolean isUtf8(byte[] in, int from, int end) {
    int at = from;
    while (at + Long.BYTES <= end && (JsonSyntax.word(in, at) & JsonSyntax.HIGH_BITS) == 0) {
      at += Long.BYTES;
    }
    while (at < end && at != JsonSyntax.INVALID) {
      at = in[at] < 0 ? JsonSyntax.skipMultiByte(in, at, end) : at + 1;
    }
    return at != JsonSyntax.INVALID;
  }

  public void clear() {
    size = 0;
    if (bytes.length > KEPT_BYTES) {
      bytes = new byte[KEPT_BYTES];
    }
  }

  /** Good until {@link #clear}. */
  public ByteBuffer document() {
    return ByteBuffer.wrap(bytes, 0, size);
  }

  /** One ASCII character. */
  public void mark(char mark) {
    reserve(1);
    bytes[size++] = (byte) mark;
  }

  /** Goes before each item or member, and parts it from the one before. */
  public void next() {
    if (bytes[size - 1] != '{' && bytes[size - 1] != '[') {
      mark(',');
    }
  }

  /** Starts a member whose name is {@link #quoted}. */
  public void member(byte[] name) {
    next();
    raw(name);
    mark(':');
  }

  public void raw(byte[] json) {
    raw(json, 0, json.length);
  }

  private void raw(byte[] in, int from, int end) {
    reserve(end - from);
    System.arraycopy(in, from, bytes, size, end - from);
    size += end - from;
  }

  /** A number or a word, in ASCII. */
  public void bare(String ascii) {
    raw(ascii.getBytes(StandardCharsets.ISO_8859_1));
  }

  public void number(long value) {
    reserve(20);
    size = NumberOutput.outputLong(value, bytes, size);
  }

  /** The shortest digits that read back the same; NaN and the infinities as bare words. */
  public void number(double value) {
    bare(NumberOutput.toString(value, true));
  }

  public void number(float value) {
    bare(NumberOutput.toString(value, true));
  }

  public void number(BigDecimal value) {
    boolean plain = Math.abs((long) value.scale()) <= LONGEST_PLAIN_SCALE;
    bare(plain ? value.toPlainString() : value.toString());
  }

  public void string(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    string(utf8, 0, utf8.length);
  }

  /** The bytes must be UTF-8. */
  public void string(byte[] in, int from, int end) {
    mark('"');
    int copied = from;
    for (int at = from; (at = JsonSyntax.skipPlainText(in, at, end)) < end; at++) {
      if (in[at] >= 0) {
        raw(in, copied, at);
        int simple = "\"\\\n\r\t".indexOf(in[at]);
        bare(
            simple >= 0
                ? "\\" + "\"\\nrt".charAt(simple)
                : "\\u00" + HexFormat.of().toHexDigits(in[at]));
        copied = at + 1;
      }
    }
    raw(in, copied, end);
    mark('"');
  }

  public void base64(ByteBuffer value) {
    ByteBuffer encoded = Base64.getEncoder().encode(value);
    mark('"');
    reserve(encoded.remaining());
    int length = encoded.remaining();
    encoded.get(bytes, size, length);
    size += length;
    mark('"');
  }

  private void reserve(int more) {
    if (more > bytes.length - size) {
      if (more > MAX_BYTES - size) {
        throw new ProblemException("as JSON it would be over " + (MAX_BYTES >> 20) + " MB");
      }
      bytes = Arrays.copyOf(bytes, Math.min(MAX_BYTES, Math.max(size + more, size * 2)));
    }
  }
}
