package dev.weir.schema;

import org.jspecify.annotations.Nullable;

/** Turns a JSON value into Flink's internal form of one type, and observes it on the way. */
interface Converter {
  /** The result for a value that the type cannot hold unchanged. */
  Object MISFIT = new Object();

  @Nullable Object convert(int token);
}
