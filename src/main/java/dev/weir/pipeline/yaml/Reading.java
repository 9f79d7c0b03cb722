package dev.weir.pipeline.yaml;

import dev.weir.connection.Secrets;
import java.io.File;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One pass over a document: either to run it, or, without secrets, only to check it. */
final class Reading {
  private final Document document;
  private final @Nullable Path file;
  private final @Nullable Secrets secrets;
  private final Set<Place> unresolved = new HashSet<>();

  Reading(String text, @Nullable Path file, @Nullable Secrets secrets) {
    this.document = new Document(text, file == null ? "" : String.valueOf(file.getFileName()));
    this.file = file == null ? null : file.toAbsolutePath().normalize();
    this.secrets = secrets;
  }

  Document document() {
    return document;
  }

  /** Absolute. */
  @Nullable Path file() {
    return file;
  }

  boolean isCheck() {
    return secrets == null;
  }

  String resolve(Entry entry, String written) {
    if (secrets != null) {
      return Objects.requireNonNull(secrets.resolve(Map.of(entry.key(), written)).get(entry.key()));
    } else if (written.contains("${")) {
      unresolved.add(entry.place());
    }
    return written;
  }

  /** A relative path is taken from the file's folder, which a check does not know. */
  String besideFile(Entry entry, String path) {
    if (new File(path).isAbsolute() || (file == null && !isCheck())) {
      return path;
    } else if (file == null) {
      unresolved.add(entry.place());
      return path;
    }
    return new File(file.toFile().getParentFile(), path).getPath();
  }

  boolean hasUnresolved() {
    return !unresolved.isEmpty();
  }

  /** Whether the fault may come only from a reference that a check left as it is. */
  boolean isDoubtful(YamlException fault) {
    return unresolved.contains(fault.place());
  }
}
