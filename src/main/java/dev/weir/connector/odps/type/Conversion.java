package dev.weir.connector.odps.type;

import org.jspecify.annotations.Nullable;

/** Turns a value from the SDK's form into Flink's, or back. */
public interface Conversion {
  Object apply(Object value);

  default @Nullable Object orNull(@Nullable Object value) {
    return value == null ? null : apply(value);
  }
}
