package dev.weir.result;

import dev.weir.problem.ProblemException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps any number of rows on disk with their types, to be shown or written later in any format.
 * Memory holds only where each of the first rows is, so a large result is no work for the garbage
 * collector.
 */
public final class SpooledResult implements RowStore {
  public static final int ROWS_IN_SNAPSHOT = 1_000_000;
  private static final int LARGE_ROW_BYTES = 32 << 10;
  private static final int PREVIEW_CHARS = 200;

  // A record is two lengths, a preview (for a large row only) and the row.
  private static final int HEADER_BYTES = 2 * Integer.BYTES;

  private final Spool spool;
  private final ValueText text;
  private final int rowsInSnapshot;
  private final DataOutputSerializer encoded = new DataOutputSerializer(1024);
  private long[] positions = new long[64];
  private long total;

  public SpooledResult(Path tempDir, ValueText text, int rowsInSnapshot) {
    this.spool = new Spool(tempDir);
    this.text = text;
    this.rowsInSnapshot = rowsInSnapshot;
  }

  @Override
  public void add(List<ResultRow> rows) {
    try {
      for (ResultRow row : rows) {
        encoded.clear();
        RowCodec.write(row, encoded);
        byte[] preview = encoded.length() > LARGE_ROW_BYTES ? encodePreview(row) : new byte[0];
        long position = spool.length();
        spool.write(
            ByteBuffer.allocate(HEADER_BYTES)
                .putInt(preview.length)
                .putInt(encoded.length())
                .array());
        spool.write(preview);
        spool.write(encoded.getSharedBuffer(), 0, encoded.length());
        index(position);
      }
    } catch (IOException e) {
      throw spool.failure(e);
    }
  }

  private byte[] encodePreview(ResultRow row) throws IOException {
    List<@Nullable Object> values = new ArrayList<>(row.values());
    values.replaceAll(
        value ->
            value == null || value instanceof Number
                ? value
                : text.beginning(value, PREVIEW_CHARS));
    var preview = new DataOutputSerializer(1024);
    RowCodec.write(new ResultRow(row.kind(), values), preview);
    return preview.getCopyOfBuffer();
  }

  private synchronized void index(long position) {
    if (total < rowsInSnapshot) {
      if (total == positions.length) {
        positions = Arrays.copyOf(positions, 2 * positions.length);
      }
      positions[(int) total] = position;
    }
    total++;
  }

  @Override
  public synchronized RowSet snapshot() {
    long[] starts = positions;
    long count = total;
    return new RowSet() {
      @Override
      public int size() {
        return (int) Math.min(count, rowsInSnapshot);
      }

      @Override
      public long total() {
        return count;
      }

      @Override
      public ResultRow row(int index) {
        return read(starts[index], false);
      }

      @Override
      public ResultRow preview(int index) {
        return read(starts[index], true);
      }
    };
  }

  private ResultRow read(long position, boolean preview) {
    try {
      ByteBuffer header = ByteBuffer.wrap(spool.read(position, HEADER_BYTES));
      int previewLength = header.getInt();
      return preview && previewLength > 0
          ? decode(position + HEADER_BYTES, previewLength)
          : decode(position + HEADER_BYTES + previewLength, header.getInt());
    } catch (IOException e) {
      throw new ProblemException("Cannot read the result back: " + e.getMessage() + ".", e);
    }
  }

  private ResultRow decode(long position, int length) throws IOException {
    return RowCodec.read(new DataInputDeserializer(spool.read(position, length)));
  }

  @Override
  public void replay(RowSink sink) throws IOException {
    long position = 0;
    for (long left = snapshot().total(); left > 0; left--) {
      ByteBuffer header = ByteBuffer.wrap(spool.read(position, HEADER_BYTES));
      position += HEADER_BYTES + (long) header.getInt();
      int length = header.getInt();
      sink.write(decode(position, length));
      position += length;
    }
  }

  @Override
  public void close() {
    spool.clear();
  }
}
