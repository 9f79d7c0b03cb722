package dev.weir.problem;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Words for why a file could not be used, where the JDK's own message is only its path. */
public final class FileFaults {
  private FileFaults() {}

  /** To follow "Cannot read FILE: ". */
  public static String reason(IOException e) {
    if (e instanceof AccessDeniedException) {
      return "permission denied";
    } else if (e instanceof NoSuchFileException) {
      return "no such file or folder";
    } else if (e instanceof FileAlreadyExistsException) {
      return "a file is in the way";
    } else if (e instanceof CharacterCodingException) {
      return "it is not UTF-8 text. Save it as UTF-8";
    }
    return String.valueOf(
        e instanceof FileSystemException known && known.getReason() != null
            ? known.getReason()
            : e.getMessage());
  }
}
