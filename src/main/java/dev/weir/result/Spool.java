package dev.weir.result;

import dev.weir.problem.ProblemException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Bytes that are read back later. Up to a buffer's worth never touch the disk. */
final class Spool extends OutputStream {
  private static final int BUFFER_BYTES = 1 << 20;
  private static final long DISK_LEFT_FREE = 256L << 20;

  private final Path directory;
  private byte[] buffer = new byte[0];
  private int buffered;
  private @Nullable Path file;

  Spool(Path directory) {
    this.directory = directory;
  }

  @Override
  public void write(int b) throws IOException {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    if (buffered + length > BUFFER_BYTES) {
      spill(bytes, offset, length);
      return;
    }
    if (buffered + length > buffer.length) {
      buffer = Arrays.copyOf(buffer, Math.min(BUFFER_BYTES, 2 * (buffered + length)));
    }
    System.arraycopy(bytes, offset, buffer, buffered, length);
    buffered += length;
  }

  private void spill(byte[] bytes, int offset, int length) throws IOException {
    if (file == null) {
      file = Files.createTempFile(directory, "result", ".spool");
    }
    if (file.toFile().getUsableSpace() < DISK_LEFT_FREE) {
      throw new IOException("less than 256 MB of disk space is left");
    }
    try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.APPEND)) {
      out.write(buffer, 0, buffered);
      out.write(bytes, offset, length);
    }
    buffered = 0;
  }

  InputStream read() throws IOException {
    var tail = new ByteArrayInputStream(buffer, 0, buffered);
    return file == null ? tail : new SequenceInputStream(Files.newInputStream(file), tail);
  }

  void copyTo(OutputStream out) throws IOException {
    try (InputStream in = read()) {
      byte[] chunk = new byte[1 << 16];
      for (int length = in.read(chunk); length >= 0; length = in.read(chunk)) {
        out.write(chunk, 0, length);
      }
    }
    out.flush();
  }

  /** Drops everything written; the spool can be used again. */
  void clear() {
    buffered = 0;
    try {
      if (file != null) {
        Files.deleteIfExists(file);
      }
    } catch (IOException e) {
      throw failure(e);
    }
    file = null;
  }

  ProblemException failure(IOException cause) {
    return new ProblemException(
        "Cannot keep the result in %s: %s. Free some space, or ask for fewer rows."
            .formatted(directory, cause.getMessage()),
        cause);
  }
}
