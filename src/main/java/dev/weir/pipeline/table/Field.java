package dev.weir.pipeline.table;

import java.io.Serializable;
import org.apache.flink.table.types.logical.LogicalType;

/** A column, and how far its type can be trusted. */
public record Field(String name, LogicalType type, Basis basis) implements Serializable {
  /** Where a type comes from, which decides when a target follows it. */
  public enum Basis {
    /** A user or a database stated it. A target widens at once to hold any value of the type. */
    DECLARED,
    /** It holds the values met so far. A target widens only for a value that it cannot hold. */
    INFERRED,
    /** Only nulls were met. A target gains the column once a value arrives. */
    UNKNOWN
  }
}
