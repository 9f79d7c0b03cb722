package dev.weir.pipeline.plan;

import java.io.Serializable;
import java.util.EnumSet;
import java.util.Set;

/**
 * Which changes a pipeline makes to its targets. A value that a withheld change leaves without room
 * is dirty data, and a withheld column is left out. Columns are never dropped or renamed.
 */
public record SchemaPolicy(Behavior behavior, Set<Change> allowed) implements Serializable {
  public static final SchemaPolicy DEFAULT =
      new SchemaPolicy(Behavior.LENIENT, EnumSet.allOf(Change.class));

  /** The values of {@code schema.change.behavior}. */
  public enum Behavior {
    EXCEPTION,
    EVOLVE,
    TRY_EVOLVE,
    LENIENT,
    IGNORE
  }

  /** The changes that data can cause. */
  public enum Change {
    CREATE_TABLE,
    ADD_COLUMN,
    ALTER_COLUMN_TYPE
  }
}
