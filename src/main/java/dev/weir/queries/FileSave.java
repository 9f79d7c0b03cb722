package dev.weir.queries;

import dev.weir.problem.ProblemException;
import dev.weir.problem.Redactor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A save that is ready to be made.
 *
 * @param text without its secrets
 * @param losses what the user must agree to first
 */
public record FileSave(Path target, String text, List<Loss> losses) {
  /** What a save would lose. */
  public enum Loss {
    CHANGES_ON_DISK,
    SECRET_ON_DISK,
    TYPED_SECRET
  }

  /** Looks at the disk, and changes nothing. */
  public static FileSave plan(Draft tab, ScriptKind kind, Path target) {
    String masked = kind.withoutSecrets(tab.text());
    List<Loss> losses = new ArrayList<>();
    FileStamp now = FileStamp.of(target);
    boolean ownFile = target.toAbsolutePath().toString().equals(tab.file());
    if (ownFile && !now.equals(FileStamp.NO_FILE) && !now.equals(tab.stamp())) {
      losses.add(Loss.CHANGES_ON_DISK);
    }
    if (masked.contains(Redactor.MASK) && holdsSecret(target, kind)) {
      losses.add(Loss.SECRET_ON_DISK);
    } else if (!masked.equals(tab.text())) {
      losses.add(Loss.TYPED_SECRET);
    }
    return new FileSave(target, masked, losses);
  }

  private static boolean holdsSecret(Path file, ScriptKind kind) {
    try {
      String onDisk = SqlFiles.read(file);
      return !kind.withoutSecrets(onDisk).equals(onDisk);
    } catch (ProblemException notAScript) {
      return false;
    }
  }

  public FileStamp write() {
    return FileStamp.of(SqlFiles.write(target, text));
  }
}
