package dev.weir.connector.registry;

import dev.weir.schema.Message;
import dev.weir.schema.PartEncoder;
import dev.weir.schema.PartFormat;
import dev.weir.schema.codec.Codec;
import java.nio.ByteBuffer;
import java.util.List;

/** A format whose parts are written by schemas. Samples are given newest first. */
public interface SchemaFormat extends PartFormat {
  /** The format that a sample shows the topic to have. */
  PartFormat settledBy(List<Message> sample);

  /** The types that new parts may be written as, the likeliest first; none if they are plain. */
  List<Codec> types(List<Message> sample);

  /** Writes each text as the first of {@link #types} that it fits. */
  PartEncoder encoder(List<Message> sample);

  /** Writes as this part was written. */
  PartEncoder encoderLike(ByteBuffer part);

  /** Drops the schemas that were fetched. */
  default void forget() {}
}
