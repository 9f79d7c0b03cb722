package dev.weir.schema;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Turns keys, or values, into text. For one thread. */
public interface Transcoder {
  /**
   * A part as it would be in a JSON topic.
   *
   * @param text good until the next part is read
   * @param stated what its schema says of the fields; parts of one schema share the instance
   * @param label such as "Avro shop.Order, schema id 7"
   */
  record Transcript(ByteBuffer text, Shape stated, String label) {}

  /**
   * Reads a part of the message that its format {@link PartFormat#holds}.
   *
   * @return null if the part is to be read as it is stored
   * @throws UnreadableException if it has a schema but cannot be read by it
   */
  @Nullable Transcript read(ByteBuffer part, Message message);
}
