package dev.weir.connector.odps.client;

import static java.util.stream.Collectors.joining;

import dev.weir.sql.Quoting;
import java.io.Serializable;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table's full name. */
public record TableRef(Namespace namespace, String name) implements Serializable {
  public String project() {
    return namespace.project();
  }

  public @Nullable String schema() {
    return namespace.schema();
  }

  /** As SQL writes it. */
  public String quoted() {
    return Stream.of(project(), schema(), name)
        .filter(Objects::nonNull)
        .map(Quoting::name)
        .collect(joining("."));
  }

  /** For messages: the table, or a partition of it. */
  public String describe(PartitionId partition) {
    return (partition.keys().isEmpty() ? "" : "partition " + partition + " of ") + "table " + this;
  }

  @Override
  public String toString() {
    return namespace + "." + name;
  }
}
