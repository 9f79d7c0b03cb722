package dev.weir.result;

import java.io.IOException;

/** Takes rows one by one. */
@FunctionalInterface
public interface RowSink {
  void write(ResultRow row) throws IOException;
}
