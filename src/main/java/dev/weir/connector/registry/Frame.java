package dev.weir.connector.registry;

import dev.weir.problem.ProblemException;
import dev.weir.schema.Message;
import dev.weir.schema.codec.Codec;
import java.io.Serializable;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.utils.ByteUtils;

/**
 * What a registry's serializers put before a payload: a zero, the schema's id and, for Protobuf,
 * the indexes that lead to the message type in its file.
 */
record Frame(int id, List<Integer> indexes) implements Serializable {
  static final int ID_END = 5;
  private static final int MAX_INDEXES = 100;

  /** A message with no fields set has no payload at all. */
  static boolean begins(ByteBuffer part) {
    return part.remaining() >= ID_END && part.get(part.position()) == 0 && idOf(part) > 0;
  }

  static int idOf(ByteBuffer part) {
    return part.getInt(part.position() + 1);
  }

  /** Reads a frame, and leaves the buffer at the payload. */
  static Frame take(ByteBuffer part, RegisteredSchema schema) {
    int id = idOf(part);
    part.position(part.position() + ID_END);
    if (!schema.hasIndexes()) {
      return new Frame(id, List.of());
    }
    int count = takeIndex(part, MAX_INDEXES);
    List<Integer> indexes = new ArrayList<>();
    while (indexes.size() < count) {
      indexes.add(takeIndex(part, Integer.MAX_VALUE));
    }
    return new Frame(id, count == 0 ? schema.first() : indexes);
  }

  private static int takeIndex(ByteBuffer part, int most) {
    int index;
    try {
      index = ByteUtils.readVarint(part);
    } catch (BufferUnderflowException | IllegalArgumentException e) {
      index = -1;
    }
    if (index < 0 || index > most) {
      throw new ProblemException("its message indexes are broken");
    }
    return index;
  }

  byte[] around(byte[] payload) {
    ByteBuffer part =
        ByteBuffer.allocate(ID_END * (indexes.size() + 2) + payload.length)
            .put((byte) 0)
            .putInt(id);
    if (indexes.equals(List.of(0))) {
      part.put((byte) 0);
    } else if (!indexes.isEmpty()) {
      ByteUtils.writeVarint(indexes.size(), part);
      indexes.forEach(index -> ByteUtils.writeVarint(index, part));
    }
    return Message.bytes(part.put(payload).flip());
  }

  Codec codec(SchemaRegistry registry) {
    return registry
        .find(id)
        .orElseThrow(
            () -> new ProblemException("the Schema Registry does not know schema id " + id))
        .codec(indexes);
  }

  String label(Codec codec) {
    return codec.name() + ", schema id " + id;
  }
}
