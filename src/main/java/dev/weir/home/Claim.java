package dev.weir.home;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.IOUtils;

/** A file that one holder in any process has at a time. The system frees it if the process dies. */
public final class Claim implements AutoCloseable {
  // Closing any channel to a file frees all of a process's locks on it, so only the holder opens
  // it.
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path file;
  private final FileChannel channel;

  private Claim(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  /** Nothing if another has it. */
  public static Optional<Claim> tryFor(Path file) {
    try {
      Path folder = PrivateFiles.createDirectories(Objects.requireNonNull(file.getParent()));
      Path real = folder.toRealPath().resolve(file.getFileName());
      if (!HELD.add(real)) {
        return Optional.empty();
      }
      FileChannel channel = null;
      boolean held = false;
      try {
        channel = FileChannel.open(real, CREATE, WRITE);
        held = channel.tryLock() != null;
        return held ? Optional.of(new Claim(real, channel)) : Optional.empty();
      } finally {
        if (!held) {
          IOUtils.closeQuietly(channel);
          HELD.remove(real);
        }
      }
    } catch (IOException e) {
      throw PrivateFiles.failure("lock", file, e);
    }
  }

  @Override
  public synchronized void close() {
    if (channel.isOpen()) {
      IOUtils.closeQuietly(channel);
      HELD.remove(file);
    }
  }
}
