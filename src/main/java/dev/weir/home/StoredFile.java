package dev.weir.home;

import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.weir.problem.ProblemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.slf4j.LoggerFactory;

/**
 * A record kept as {@code {"version": n, "data": ...}}. A damaged file is set aside and reported; a
 * file from a newer Weir makes every method throw, and is left alone.
 */
public final class StoredFile<T> {
  private record Envelope(int version, Object data) {}

  /** Loaded on first use: a start that finds no file does not pay for it. */
  private static final class Json {
    // By default Jackson writes texts that it then refuses to read back.
    static final StreamReadConstraints ANY_LENGTH =
        StreamReadConstraints.builder()
            .maxStringLength(Integer.MAX_VALUE)
            .maxNameLength(Integer.MAX_VALUE)
            .build();

    static final ObjectMapper MAPPER =
        JsonMapper.builder(new JsonFactoryBuilder().streamReadConstraints(ANY_LENGTH).build())
            .enable(SerializationFeature.INDENT_OUTPUT)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();
  }

  private final WeirHome home;
  private final Path path;
  private final int version;
  private final Class<T> type;
  private final T empty;

  StoredFile(WeirHome home, Path path, int version, Class<T> type, T empty) {
    this.home = home;
    this.path = path;
    this.version = version;
    this.type = type;
    this.empty = empty;
  }

  /** What is on disk now, which another process may have written. */
  public T read() {
    try {
      Optional<T> sound = load();
      return sound.isPresent() ? sound.get() : HomeLock.holding(home.dir(), this::loadOrSetAside);
    } catch (IOException e) {
      throw PrivateFiles.failure("read", path, e);
    }
  }

  /**
   * Applies a change to what is on disk and returns the result. Every other writer of the home
   * waits meanwhile, so the change must be quick.
   */
  public T update(UnaryOperator<T> change) {
    try {
      return HomeLock.holding(
          home.dir(),
          () -> {
            T changed = change.apply(loadOrSetAside());
            PrivateFiles.replace(
                path, Json.MAPPER.writeValueAsBytes(new Envelope(version, changed)));
            return changed;
          });
    } catch (IOException e) {
      throw PrivateFiles.failure("save", path, e);
    }
  }

  public void delete() {
    try {
      HomeLock.holding(
          home.dir(),
          () -> {
            loadOrSetAside();
            return Files.deleteIfExists(path);
          });
    } catch (IOException e) {
      throw PrivateFiles.failure("delete", path, e);
    }
  }

  private T loadOrSetAside() throws IOException {
    Optional<T> sound = load();
    if (sound.isPresent()) {
      return sound.get();
    }
    int copy = 1;
    while (Files.exists(asidePath(copy))) {
      copy++;
    }
    Path aside = Files.move(path, asidePath(copy));
    home.notice(
        "%s is damaged, so Weir goes on without it. It is kept as %s."
            .formatted(path, aside.getFileName()));
    return empty;
  }

  private Path asidePath(int copy) {
    return path.resolveSibling(path.getFileName() + ".damaged-" + copy);
  }

  /** Nothing if the file is damaged. */
  private Optional<T> load() throws IOException {
    byte[] content;
    try {
      content = Files.readAllBytes(path);
    } catch (NoSuchFileException e) {
      return Optional.of(empty);
    }
    try {
      JsonNode envelope = Json.MAPPER.readTree(content);
      int found = envelope.path("version").intValue();
      if (found > version) {
        throw new ProblemException(
            ("%s was written by a newer Weir (format %d; this one reads %d) and is left as it is."
                    + " Update Weir, or set WEIR_HOME to another folder.")
                .formatted(path, found, version));
      }
      return found < 1
          ? Optional.empty()
          : Optional.ofNullable(Json.MAPPER.treeToValue(envelope.get("data"), type));
    } catch (IOException | IllegalArgumentException e) {
      LoggerFactory.getLogger(StoredFile.class).warn("Cannot parse {}", path, e);
      return Optional.empty();
    }
  }
}
