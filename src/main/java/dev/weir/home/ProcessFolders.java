package dev.weir.home;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One scratch folder per process. Its owner holds a lock on a file beside it, which the operating
 * system releases however the process ends.
 */
final class ProcessFolders {
  private static final String LOCK_SUFFIX = ".weir-lock";
  private static final int DELETE_ATTEMPTS = 10;
  private static final Duration BETWEEN_ATTEMPTS = Duration.ofMillis(50);

  // One per home and process: merely opening and closing our own lock file would release it.
  private static final Map<Path, ProcessFolders> BY_HOME = new ConcurrentHashMap<>();

  private final Path home;
  private final Path root;
  private volatile @Nullable Path own;

  private ProcessFolders(Path home) {
    this.home = home;
    this.root = home.resolve("tmp");
  }

  static ProcessFolders of(Path home) {
    try {
      Path real = PrivateFiles.createDirectories(home).toRealPath();
      return BY_HOME.computeIfAbsent(real, ProcessFolders::new);
    } catch (IOException e) {
      throw PrivateFiles.failure("open", home, e);
    }
  }

  Path own() {
    Path folder = own;
    try {
      return folder != null ? folder : HomeLock.holding(home, this::claim);
    } catch (IOException e) {
      throw PrivateFiles.failure("create a scratch folder in", root, e);
    }
  }

  private Path claim() throws IOException {
    if (own != null) {
      return own;
    }
    PrivateFiles.createDirectories(root);
    sweep();
    Path folder = Files.createTempDirectory(root, ProcessHandle.current().pid() + "-");
    FileLock lock = FileChannel.open(lockOf(folder), CREATE_NEW, WRITE).lock();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> release(folder, lock), "weir-scratch"));
    own = folder;
    return folder;
  }

  /** Goes by lock files, so that nothing else in a folder called tmp is ever deleted. */
  private void sweep() throws IOException {
    try (DirectoryStream<Path> locks = Files.newDirectoryStream(root, "?*" + LOCK_SUFFIX)) {
      for (Path lock : locks) {
        String name = lock.getFileName().toString();
        String processId = name.substring(0, name.length() - LOCK_SUFFIX.length());
        if (!isRunning(processId)) {
          delete(root.resolve(processId));
        }
      }
    }
  }

  synchronized boolean isRunning(String processId) {
    Path folder = root.resolve(processId);
    if (folder.equals(own)) {
      return true;
    }
    try (FileChannel channel = FileChannel.open(lockOf(folder), READ)) {
      return channel.tryLock(0, Long.MAX_VALUE, true) == null;
    } catch (NoSuchFileException e) {
      return false;
    } catch (IOException e) {
      throw PrivateFiles.failure("read", lockOf(folder), e);
    }
  }

  private static void release(Path folder, FileLock lock) {
    try {
      lock.channel().close();
    } catch (IOException e) {
      LoggerFactory.getLogger(ProcessFolders.class).warn("Cannot unlock {}", folder, e);
    }
    // Other shutdown hooks may still be adding or deleting files in it.
    for (int attempt = 0; attempt < DELETE_ATTEMPTS && !delete(folder); attempt++) {
      LockSupport.parkNanos(BETWEEN_ATTEMPTS.toNanos());
    }
  }

  /** The lock file stays as long as the folder does, so that a later sweep tries again. */
  private static boolean delete(Path folder) {
    FileUtils.deleteQuietly(folder.toFile());
    boolean gone = Files.notExists(folder);
    if (gone) {
      FileUtils.deleteQuietly(lockOf(folder).toFile());
    }
    return gone;
  }

  private static Path lockOf(Path folder) {
    return folder.resolveSibling(folder.getFileName() + LOCK_SUFFIX);
  }
}
