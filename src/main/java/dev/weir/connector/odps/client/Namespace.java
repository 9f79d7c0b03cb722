package dev.weir.connector.odps.client;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What holds tables: a project, or one of its schemas. */
public record Namespace(String project, @Nullable String schema) implements Serializable {
  public TableRef table(String name) {
    return new TableRef(this, name);
  }

  @Override
  public String toString() {
    return schema == null ? project : project + "." + schema;
  }
}
