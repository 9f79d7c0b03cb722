package dev.weir.schema.json;

import static dev.weir.schema.json.JsonSyntax.INVALID;
import static dev.weir.schema.json.JsonSyntax.skipSpace;
import static dev.weir.schema.json.JsonSyntax.skipWord;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Checks one JSON document strictly and notes where each token lies. Every byte is checked whatever
 * is read afterwards, so whether a message is valid never depends on the columns selected.
 *
 * <p>A token is an int. An object's children alternate between names and values. Parsing does not
 * recurse, so depth costs no stack. One tape serves many documents, on one thread.
 */
@SuppressWarnings("EnumOrdinal") // Kinds live in an int array, and only while a document is read.
public final class JsonTape {
  public static final int ROOT = 0;

  private static final JsonKind[] KINDS = JsonKind.values();
  private static final int KIND = 0;
  private static final int START = 1;
  private static final int END = 2;
  private static final int NEXT = 3;
  private static final int STRIDE = 4;
  private static final int NO_PARENT = -1;

  private byte[] bytes = new byte[0];
  private int[] slots = new int[64 * STRIDE];
  private int size;

  /** Returns whether the buffer, which must have an array, holds exactly one JSON value. */
  public boolean parse(ByteBuffer document) {
    bytes = document.array();
    size = 0;
    int from = document.arrayOffset() + document.position();
    int end = from + document.remaining();
    boolean byteOrderMark =
        end - from > 3
            && bytes[from] == (byte) 0xef
            && bytes[from + 1] == (byte) 0xbb
            && bytes[from + 2] == (byte) 0xbf;
    return parse(bytes, byteOrderMark ? from + 3 : from, end);
  }

  private boolean parse(byte[] in, int from, int end) {
    int at = from;
    // While a container is open, its NEXT slot holds its own parent.
    int parent = NO_PARENT;
    boolean inObject = false;
    while (true) {
      at = skipSpace(in, at, end);
      if (inObject) {
        at = at < end && in[at] == '"' ? string(in, at, end) : INVALID;
        if (at == INVALID) {
          return false;
        }
        at = skipSpace(in, at, end);
        if (at == end || in[at] != ':') {
          return false;
        }
        at = skipSpace(in, at + 1, end);
      }
      if (at == end) {
        return false;
      }
      byte first = in[at];
      if (first == '{' || first == '[') {
        inObject = first == '{';
        int container = size;
        add(inObject ? JsonKind.OBJECT : JsonKind.ARRAY, at, at);
        slots[container + NEXT] = parent;
        parent = container;
        at = skipSpace(in, at + 1, end);
        if (at == end || in[at] != (inObject ? '}' : ']')) {
          continue;
        }
      } else {
        at = first == '"' ? string(in, at, end) : bareValue(in, at, end);
        if (at == INVALID) {
          return false;
        }
      }
      while (true) {
        at = skipSpace(in, at, end);
        if (parent == NO_PARENT || at == end) {
          return parent == NO_PARENT && at == end;
        }
        byte mark = in[at++];
        if (mark == ',') {
          break;
        }
        if (mark != (inObject ? '}' : ']')) {
          return false;
        }
        int closed = parent;
        parent = slots[closed + NEXT];
        slots[closed + END] = at;
        slots[closed + NEXT] = size;
        inObject = parent != NO_PARENT && slots[parent + KIND] == JsonKind.OBJECT.ordinal();
      }
    }
  }

  private int string(byte[] in, int quote, int end) {
    JsonKind kind = JsonKind.STRING;
    int at = quote + 1;
    while (at != INVALID) {
      at = JsonSyntax.skipPlainText(in, at, end);
      if (at == end) {
        return INVALID;
      } else if (in[at] == '"') {
        add(kind, quote + 1, at);
        return at + 1;
      } else if (in[at] == '\\') {
        kind = JsonKind.ESCAPED_STRING;
        at = JsonSyntax.skipEscape(in, at, end);
      } else {
        at = in[at] < 0 ? JsonSyntax.skipMultiByte(in, at, end) : INVALID;
      }
    }
    return INVALID;
  }

  private int bareValue(byte[] in, int at, int end) {
    return switch (in[at]) {
      case 't' -> add(JsonKind.TRUE, at, skipWord(in, at, end, "true"));
      case 'f' -> add(JsonKind.FALSE, at, skipWord(in, at, end, "false"));
      case 'n' -> add(JsonKind.NULL, at, skipWord(in, at, end, "null"));
      case 'N' -> add(JsonKind.NON_FINITE, at, skipWord(in, at, end, "NaN"));
      case 'I' -> add(JsonKind.NON_FINITE, at, skipWord(in, at, end, "Infinity"));
      default -> {
        int after = JsonSyntax.skipNumber(in, at, end);
        yield after != INVALID
            ? add(JsonKind.NUMBER, at, after)
            : add(JsonKind.NON_FINITE, at, skipWord(in, at, end, "-Infinity"));
      }
    };
  }

  private int add(JsonKind kind, int start, int end) {
    int token = size;
    if (token == slots.length) {
      slots = Arrays.copyOf(slots, token * 2);
    }
    size = token + STRIDE;
    slots[token + KIND] = kind.ordinal();
    slots[token + START] = start;
    slots[token + END] = end;
    slots[token + NEXT] = token + STRIDE;
    return end;
  }

  public JsonKind kind(int token) {
    return KINDS[slots[token + KIND]];
  }

  /** A container's children run from here while they are below {@code next(container)}. */
  public int firstChild(int container) {
    return container + STRIDE;
  }

  /** The token after this one and all that it holds. */
  public int next(int token) {
    return slots[token + NEXT];
  }

  public boolean isEmpty(int container) {
    return firstChild(container) == next(container);
  }

  /** The array that {@link #start} and {@link #end} point into. */
  public byte[] bytes() {
    return bytes;
  }

  /** Where the token's bytes start; a string's quotes lie outside. */
  public int start(int token) {
    return slots[token + START];
  }

  public int end(int token) {
    return slots[token + END];
  }

  /** A string's text, a container as compact JSON, or any other value as it was spelled. */
  public byte[] utf8(int token) {
    return switch (kind(token)) {
      case ESCAPED_STRING -> JsonText.unescape(bytes, start(token), end(token));
      case OBJECT, ARRAY -> JsonText.compact(bytes, start(token), end(token));
      default -> Arrays.copyOfRange(bytes, start(token), end(token));
    };
  }

  public String text(int token) {
    return new String(utf8(token), UTF_8);
  }
}
