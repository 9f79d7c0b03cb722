package dev.weir.schema;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** One message. Its buffers have arrays, and readers leave their positions alone. */
public record Message(
    int partition,
    long offset,
    long timestamp,
    @Nullable ByteBuffer key,
    @Nullable ByteBuffer value) {

  public Position position() {
    return new Position(partition, offset);
  }

  public boolean hasKey() {
    return key != null && key.hasRemaining();
  }

  /** Whether the value has any bytes. */
  public boolean hasValue() {
    return value != null && value.hasRemaining();
  }

  /** A copy of a key or value. */
  public static byte[] bytes(ByteBuffer part) {
    byte[] copy = new byte[part.remaining()];
    part.get(part.position(), copy);
    return copy;
  }
}
