package dev.weir.queries;

import java.util.List;
import java.util.Objects;
import java.util.UUID;

/**
 * An editor tab as it is kept between runs.
 *
 * @param file the path of its file, or empty if it has none
 * @param modified whether the text differs from that file's
 */
public record Draft(
    String id,
    long openedAt,
    String title,
    String text,
    String file,
    boolean modified,
    boolean live,
    Namespace namespace) {

  public Draft {
    List.of(id, title, text, file, namespace).forEach(Objects::requireNonNull);
  }

  public static Draft create(String title, String text, String file, Namespace namespace) {
    String id = UUID.randomUUID().toString();
    return new Draft(id, System.currentTimeMillis(), title, text, file, false, false, namespace);
  }

  Draft withText(String changed) {
    return new Draft(id, openedAt, title, changed, file, modified, live, namespace);
  }
}
