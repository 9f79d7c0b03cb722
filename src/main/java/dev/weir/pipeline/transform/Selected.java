package dev.weir.pipeline.transform;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** One item of a projection. */
public sealed interface Selected extends Serializable {
  /** Every column of the source table, without metadata. */
  record All() implements Selected {}

  /** An item that gives one column. */
  sealed interface Named extends Selected {
    String name();

    Expression value();
  }

  /** A column that takes the place of the one that {@link All} gives under the same name. */
  record Column(String name, Expression value) implements Named {}

  /** A column with a new name: the first, or else after another, or else the last so far. */
  record Added(String name, Expression value, boolean first, @Nullable String after)
      implements Named {}
}
