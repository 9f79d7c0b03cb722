package dev.weir.pipeline.format;

import dev.weir.pipeline.table.TableId;
import java.io.Serializable;
import java.util.List;

/** How messages are written, with the user's choices on inference. */
public interface Format extends Serializable {
  /** Such as "debezium-json". Saved state belongs to one format. */
  String name();

  /** Whether each stream is one table, so that the tables are known before any message. */
  boolean namesByStream();

  /** Whether its messages may be rows of this table, which may have the name of a stream. */
  boolean mayYield(TableId table, boolean isStream);

  /** A decoder for the sample, which learns even where the strategy is static. */
  Decoder sampling();

  /** A decoder that knows all that these did, each given as its {@link Decoder#memory}. */
  Decoder resuming(List<byte[]> memories);
}
