package dev.weir.pipeline.format.change;

import dev.weir.pipeline.feed.Entry;
import dev.weir.pipeline.table.TableId;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** One tool's way to write a database's changes. For one thread. */
public interface Dialect {
  /** A dialect's settings. */
  interface Factory extends Serializable {
    Dialect open();

    /** Whether the changes of a table that messages name are wanted. */
    default boolean includes(TableId table) {
      return true;
    }
  }

  /** What a message with a value changes, or null if it changes no rows that are wanted. */
  @Nullable Change read(Entry entry);
}
