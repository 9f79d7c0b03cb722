package dev.weir.queries;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.UUID;

/**
 * An editor tab as it is kept between runs.
 *
 * @param file the path of its file, or empty if it has none
 * @param stamp of that file when the tab last read or wrote it
 * @param modified whether the text differs from that file's
 */
public record Draft(
    String id,
    long openedAt,
    String title,
    String text,
    String file,
    FileStamp stamp,
    boolean modified,
    boolean live,
    Namespace namespace) {

  public Draft {
    List.of(id, title, text, file, stamp, namespace).forEach(Objects::requireNonNull);
  }

  public static Draft create(String title, String text, String file, Namespace namespace) {
    String id = UUID.randomUUID().toString();
    long now = System.currentTimeMillis();
    return new Draft(id, now, title, text, file, FileStamp.NO_FILE, false, false, namespace);
  }

  /** This tab with what its file holds now. */
  public Draft readFile() {
    Path path = Path.of(file);
    // Stamped first, so that a write in between counts as a change.
    FileStamp read = FileStamp.of(path);
    return new Draft(id, openedAt, title, SqlFiles.read(path), file, read, false, live, namespace);
  }

  public Draft withTitle(String changed) {
    return new Draft(id, openedAt, changed, text, file, stamp, modified, live, namespace);
  }

  Draft withText(String changed) {
    return new Draft(id, openedAt, title, changed, file, stamp, modified, live, namespace);
  }

  Draft asModified() {
    return new Draft(id, openedAt, title, text, file, stamp, true, live, namespace);
  }
}
