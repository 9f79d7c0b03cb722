package dev.weir.home;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/** Lets one thread of one process at a time change a home. */
final class HomeLock {
  interface Work<T> {
    T run() throws IOException;
  }

  // A file lock belongs to the whole process, so its threads take turns on this set first.
  private static final Set<Path> HELD = new HashSet<>();

  private HomeLock() {}

  static <T> T holding(Path home, Work<T> work) throws IOException {
    Path file = PrivateFiles.createDirectories(home).toRealPath().resolve(".lock");
    synchronized (HELD) {
      if (!HELD.add(file)) {
        return work.run();
      }
      // An interrupt would close the channel, and a cancelled task must still be able to save.
      boolean interrupted = Thread.interrupted();
      try (FileChannel channel = FileChannel.open(file, CREATE, WRITE)) {
        channel.lock();
        return work.run();
      } finally {
        HELD.remove(file);
        if (interrupted) {
          Thread.currentThread().interrupt();
        }
      }
    }
  }
}
