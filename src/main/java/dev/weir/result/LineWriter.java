package dev.weir.result;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.flink.table.types.logical.LogicalTypeFamily;

/** A format that is built one line of text at a time. */
abstract class LineWriter implements RowWriter {
  private static final int BUFFER_BYTES = 1 << 16;

  final StringBuilder line = new StringBuilder();
  private final OutputStream out;

  LineWriter(OutputStream out) {
    this.out = new BufferedOutputStream(out, BUFFER_BYTES);
  }

  static boolean isNumeric(ResultColumn column) {
    return column.type().is(LogicalTypeFamily.NUMERIC);
  }

  final void endLine() throws IOException {
    out.write(line.append('\n').toString().getBytes(StandardCharsets.UTF_8));
    line.setLength(0);
  }

  @Override
  public void flush() throws IOException {
    out.flush();
  }

  @Override
  public List<String> finish() throws IOException {
    flush();
    return List.of();
  }
}
