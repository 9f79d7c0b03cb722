package dev.weir.pipeline.table;

import java.io.Serializable;
import java.util.List;

/** A table's name in one to three parts. A part may hold dots, as a topic's name does. */
public record TableId(List<String> parts) implements Serializable {
  public TableId {
    parts = List.copyOf(parts);
  }

  public static TableId of(String... parts) {
    return new TableId(List.of(parts));
  }

  /** The last part. */
  public String table() {
    return parts.get(parts.size() - 1);
  }

  @Override
  public String toString() {
    return String.join(".", parts);
  }
}
