package dev.weir.result;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;

/** Keeps any number of rows on disk with their types, to be written later in any format. */
public final class SpooledResult implements AutoCloseable {
  private final Spool spool;
  private final DataOutputSerializer encoded = new DataOutputSerializer(1024);
  private long size;

  public SpooledResult(Path tempDir) {
    spool = new Spool(tempDir);
  }

  public void add(List<ResultRow> rows) {
    try {
      for (ResultRow row : rows) {
        encoded.clear();
        encoded.writeInt(0);
        RowCodec.write(row, encoded);
        ByteBuffer.wrap(encoded.getSharedBuffer()).putInt(encoded.length() - Integer.BYTES);
        spool.write(encoded.getSharedBuffer(), 0, encoded.length());
        size++;
      }
    } catch (IOException e) {
      throw spool.failure(e);
    }
  }

  public long size() {
    return size;
  }

  /** Hands over every row in order. No rows may be added meanwhile. */
  public void replay(RowSink sink) throws IOException {
    try (var in = new DataInputStream(new BufferedInputStream(spool.read(), 1 << 16))) {
      for (long i = 0; i < size; i++) {
        byte[] row = new byte[in.readInt()];
        in.readFully(row);
        sink.write(RowCodec.read(new DataInputDeserializer(row)));
      }
    }
  }

  /** Voids the rows and frees their disk space. */
  @Override
  public void close() {
    size = 0;
    spool.clear();
  }
}
