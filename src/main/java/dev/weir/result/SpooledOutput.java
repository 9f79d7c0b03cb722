package dev.weir.result;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Holds a result back until it is final. Where the format is known beforehand this is faster than
 * {@link SpooledResult}, because each row is encoded only once.
 */
public final class SpooledOutput implements AutoCloseable {
  private final Spool spool;
  private final RowFormat format;
  private final OutputOptions options;
  private @Nullable RowWriter writer;

  public SpooledOutput(Path tempDir, RowFormat format, OutputOptions options) {
    this.spool = new Spool(tempDir);
    this.format = format;
    this.options = options;
  }

  /** Starts the result, and voids any rows so far. */
  public void columns(List<ResultColumn> columns) {
    spool.clear();
    try {
      writer = format.open(spool, columns, options);
    } catch (IOException e) {
      throw spool.failure(e);
    }
  }

  public void rows(List<ResultRow> rows) {
    RowWriter target = Objects.requireNonNull(writer, "rows came before columns");
    try {
      for (ResultRow row : rows) {
        target.write(row);
      }
    } catch (IOException e) {
      throw spool.failure(e);
    }
  }

  /** Writes the final result, if there is one, and returns the writer's notices. */
  public List<String> deliver(OutputStream out) throws IOException {
    if (writer == null) {
      return List.of();
    }
    List<String> notices = writer.finish();
    spool.copyTo(out);
    return notices;
  }

  @Override
  public void close() {
    spool.clear();
  }
}
