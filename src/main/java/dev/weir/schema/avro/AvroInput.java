package dev.weir.schema.avro;

import dev.weir.problem.ProblemException;
import dev.weir.schema.json.JsonOutput;
import java.nio.ByteBuffer;

/**
 * Reads the primitives of one payload in place. Avro's own decoder trusts a length before it has
 * seen the bytes, and takes malformed UTF-8 for text.
 */
final class AvroInput {
  private static final int LAST_SHIFT = 63;

  byte[] bytes = new byte[0];
  int at;
  private int end;

  void begin(ByteBuffer payload) {
    bytes = payload.array();
    at = payload.arrayOffset() + payload.position();
    end = at + payload.remaining();
  }

  int remaining() {
    return end - at;
  }

  long readLong() {
    long zigzag = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = bytes[skip(1)];
      if (shift == LAST_SHIFT && (next & ~1) != 0) {
        throw new ProblemException("it holds a number of more than 64 bits");
      }
      zigzag |= (long) (next & 0x7f) << shift;
      if (next >= 0) {
        return (zigzag >>> 1) ^ -(zigzag & 1);
      }
    }
  }

  int readInt() {
    long value = readLong();
    if (value != (int) value) {
      throw new ProblemException("it holds " + value + " for an int");
    }
    return (int) value;
  }

  /** One of a union's branches, an enum's symbols or a boolean's two values. */
  static int choice(long index, int choices, String what) {
    if (index < 0 || index >= choices) {
      throw new ProblemException(
          "it holds %d for %s, which has %d choices".formatted(index, what, choices));
    }
    return (int) index;
  }

  long readLittleEndian(int length) {
    int from = skip(length);
    long bits = 0;
    for (int i = length - 1; i >= 0; i--) {
      bits = bits << Byte.SIZE | (bytes[from + i] & 0xff);
    }
    return bits;
  }

  /** How many items the next block of an array or map has. */
  long readCount() {
    long count = readLong();
    if (count < 0) {
      long unusedBytes = readLong();
    }
    return count == Long.MIN_VALUE ? Long.MAX_VALUE : Math.abs(count);
  }

  /** Passes a string, and returns where its bytes start. They end at {@link #at}. */
  int skipString() {
    int from = skip(readLong());
    if (!JsonOutput.isUtf8(bytes, from, at)) {
      throw new ProblemException("it holds a string that is not UTF-8");
    }
    return from;
  }

  /** Passes so many bytes, and returns where they start. */
  int skip(long length) {
    if (length < 0 || length > end - at) {
      throw new ProblemException(length < 0 ? "it holds a negative length" : "it ends too soon");
    }
    int from = at;
    at += (int) length;
    return from;
  }
}
