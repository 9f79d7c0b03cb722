package dev.weir.testing;

import java.io.ByteArrayOutputStream;

/** Writes the primitives of protobuf's wire format, with no help from the SDKs under test. */
public final class WireBytes extends ByteArrayOutputStream {
  public WireBytes varint(long value) {
    for (; (value & ~0x7FL) != 0; value >>>= 7) {
      write((int) (value & 0x7F) | 0x80);
    }
    write((int) value);
    return this;
  }

  public WireBytes zigzag(long value) {
    return varint((value << 1) ^ (value >> 63));
  }

  public WireBytes tag(int field, int wireType) {
    return varint((long) field << 3 | wireType);
  }

  public WireBytes sized(byte[] bytes) {
    varint(bytes.length).writeBytes(bytes);
    return this;
  }

  public WireBytes field(int field, byte[] bytes) {
    return tag(field, 2).sized(bytes);
  }

  public WireBytes littleEndian(long value, int bytes) {
    for (int i = 0; i < bytes; i++) {
      write((int) (value >>> (8 * i)));
    }
    return this;
  }
}
