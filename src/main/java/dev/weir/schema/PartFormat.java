package dev.weir.schema;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How a topic's keys, or its values, are written. Every format is read by turning it into JSON, so
 * that all which reads JSON reads it too.
 */
public interface PartFormat extends Serializable {
  /** JSON, text or bytes, read and written as they are. */
  PartFormat PLAIN = Plain.AS_STORED;

  /** Whether the part's text may be other than its bytes. Costs next to nothing. */
  boolean claims(ByteBuffer part);

  /**
   * Tells of claimed parts whether the text of these top-level fields is sure to be among their
   * bytes, as that of an Avro string is. For one thread.
   */
  Predicate<ByteBuffer> spelling(List<String> fields);

  /** Whether there is anything to read. An empty part is none, unless the format says otherwise. */
  boolean holds(@Nullable ByteBuffer part);

  /** A reader whose objects may lack the top-level fields that are not wanted. */
  Transcoder open(Predicate<String> wanted);

  /** The format that changes nothing. */
  enum Plain implements PartFormat, PartEncoder {
    AS_STORED;

    @Override
    public boolean claims(ByteBuffer part) {
      return false;
    }

    @Override
    public Predicate<ByteBuffer> spelling(List<String> fields) {
      return part -> false;
    }

    @Override
    public boolean holds(@Nullable ByteBuffer part) {
      return part != null && part.hasRemaining();
    }

    @Override
    public Transcoder open(Predicate<String> wanted) {
      return (part, message) -> null;
    }

    @Override
    public byte[] encode(byte[] text) {
      return text;
    }

    @Override
    public String label() {
      return "";
    }
  }
}
