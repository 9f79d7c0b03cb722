package dev.weir.pipeline.format;

import java.io.Serializable;
import java.util.List;

/** How messages are written, with the user's choices on inference. */
public interface Format extends Serializable {
  /** Such as "debezium-json". Saved state belongs to one format. */
  String name();

  /** A decoder for the sample, which learns even where the strategy is static. */
  Decoder sampling();

  /** A decoder that knows all that these did, each given as its {@link Decoder#memory}. */
  Decoder resuming(List<byte[]> memories);
}
