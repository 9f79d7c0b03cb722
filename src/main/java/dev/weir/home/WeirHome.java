package dev.weir.home;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** The folder that holds a user's state. Any number of processes may use it at once. */
public final class WeirHome {
  private final Path dir;
  private final List<Consumer<String>> listeners = new ArrayList<>();
  private final List<String> unheard = new ArrayList<>();

  /** Touches nothing on disk; folders are made when first written to. */
  public WeirHome(Path dir) {
    this.dir = dir.toAbsolutePath().normalize();
  }

  /** {@code WEIR_HOME}, or else the platform's usual folder. The launchers use the same rule. */
  public static WeirHome locate() {
    return new WeirHome(pathIn("WEIR_HOME").orElseGet(WeirHome::platformDefault));
  }

  private static Path platformDefault() {
    String os = System.getProperty("os.name");
    Path user = pathIn("HOME").orElse(Path.of(System.getProperty("user.home")));
    if (os.startsWith("Windows")) {
      return pathIn("LOCALAPPDATA").orElse(user).resolve("Weir");
    }
    if (os.startsWith("Mac")) {
      return user.resolve("Library/Application Support/Weir");
    }
    return pathIn("XDG_DATA_HOME").orElse(user.resolve(".local/share")).resolve("weir");
  }

  private static Optional<Path> pathIn(String variable) {
    return Optional.ofNullable(System.getenv(variable)).filter(v -> !v.isEmpty()).map(Path::of);
  }

  public Path dir() {
    return dir;
  }

  /** A folder inside the home, made if need be, that only this user can open. */
  public Path subdirectory(String relativePath) {
    return PrivateFiles.createDirectories(dir.resolve(relativePath));
  }

  /** This process's own scratch folder: deleted at exit or, after a crash, by the next process. */
  public Path tempDir() {
    return ProcessFolders.of(dir).own();
  }

  /** Names this process among those that use the home. Unlike a pid, it is never used again. */
  public String processId() {
    return tempDir().getFileName().toString();
  }

  public boolean isRunning(String processId) {
    return ProcessFolders.of(dir).isRunning(processId);
  }

  /**
   * A record kept as JSON.
   *
   * @param version the format that this build writes, and the newest that it reads
   * @param empty what a missing file holds
   */
  public <T> StoredFile<T> file(String relativePath, int version, Class<T> type, T empty) {
    return new StoredFile<>(this, dir.resolve(relativePath), version, type, empty);
  }

  /** Hears of damaged files, on any thread. The first listener also gets what came before it. */
  public synchronized void onNotice(Consumer<String> listener) {
    listeners.add(listener);
    unheard.forEach(listener);
    unheard.clear();
  }

  synchronized void notice(String text) {
    LoggerFactory.getLogger(WeirHome.class).warn(text);
    if (listeners.isEmpty()) {
      unheard.add(text);
    }
    listeners.forEach(listener -> listener.accept(text));
  }
}
