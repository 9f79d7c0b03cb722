package dev.weir.result;

import java.io.IOException;
import java.util.List;

/** Writes one result to a stream, with bounded memory. It never closes the stream. */
public interface RowWriter extends RowSink {
  /** Pushes out what was written so far, for a live result. */
  void flush() throws IOException;

  /** Completes the output, and returns what the user should be told about it. */
  List<String> finish() throws IOException;
}
