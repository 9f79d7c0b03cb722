package dev.weir.result;

import dev.weir.problem.ProblemException;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that one thread appends and any thread reads back. Up to a buffer's worth never touch the
 * disk.
 */
final class Spool extends OutputStream {
  private static final int BUFFER_BYTES = 1 << 20;
  private static final int CHUNK_BYTES = 1 << 16;
  private static final long DISK_LEFT_FREE = 256L << 20;

  private final Path directory;
  private byte[] buffer = new byte[0];
  private int buffered;
  private long spilled;
  private @Nullable FileChannel file;

  Spool(Path directory) {
    this.directory = directory;
  }

  synchronized long length() {
    return spilled + buffered;
  }

  @Override
  public void write(int b) throws IOException {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    for (int done = 0; done < length; ) {
      if (buffered == BUFFER_BYTES) {
        spill();
      }
      done += append(bytes, offset + done, length - done);
    }
  }

  private synchronized int append(byte[] bytes, int offset, int length) {
    int taken = Math.min(length, BUFFER_BYTES - buffered);
    if (buffered + taken > buffer.length) {
      buffer = Arrays.copyOf(buffer, Math.min(BUFFER_BYTES, 2 * (buffered + taken)));
    }
    System.arraycopy(bytes, offset, buffer, buffered, taken);
    buffered += taken;
    return taken;
  }

  /** Readers are not kept waiting for the disk: they use the buffer until it is written. */
  private void spill() throws IOException {
    if (directory.toFile().getUsableSpace() < DISK_LEFT_FREE) {
      throw new IOException("less than 256 MB of disk space is left");
    }
    FileChannel channel = file();
    ByteBuffer full = ByteBuffer.wrap(buffer, 0, buffered);
    while (full.hasRemaining()) {
      channel.write(full);
    }
    synchronized (this) {
      spilled += buffered;
      buffered = 0;
    }
  }

  private synchronized FileChannel file() throws IOException {
    if (file == null) {
      file =
          FileChannel.open(
              Files.createTempFile(directory, "result", ".spool"),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    return file;
  }

  byte[] read(long position, int length) throws IOException {
    byte[] bytes = new byte[length];
    for (int done = 0; done < length; ) {
      done += read(position + done, bytes, done, length - done);
    }
    return bytes;
  }

  private synchronized int read(long position, byte[] bytes, int offset, int length)
      throws IOException {
    if (position >= length()) {
      throw new EOFException("the result was closed");
    }
    int wanted = Math.min(length, CHUNK_BYTES);
    if (position < spilled) {
      int onDisk = (int) Math.min(wanted, spilled - position);
      return file().read(ByteBuffer.wrap(bytes, offset, onDisk), position);
    }
    int inBuffer = (int) Math.min(wanted, length() - position);
    System.arraycopy(buffer, (int) (position - spilled), bytes, offset, inBuffer);
    return inBuffer;
  }

  void copyTo(OutputStream out) throws IOException {
    byte[] chunk = new byte[CHUNK_BYTES];
    for (long position = 0; position < length(); ) {
      int length = read(position, chunk, 0, chunk.length);
      out.write(chunk, 0, length);
      position += length;
    }
    out.flush();
  }

  /** Drops everything written; the spool can be used again. */
  void clear() {
    FileChannel open;
    synchronized (this) {
      open = file;
      file = null;
      buffered = 0;
      spilled = 0;
    }
    try {
      if (open != null) {
        open.close();
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  ProblemException failure(IOException cause) {
    return new ProblemException(
        "Cannot keep the result in %s: %s. Free some space, or ask for fewer rows."
            .formatted(directory, cause.getMessage()),
        cause);
  }
}
