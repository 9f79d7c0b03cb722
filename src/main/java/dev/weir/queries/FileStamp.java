package dev.weir.queries;

import dev.weir.problem.FileFaults;
import dev.weir.problem.ProblemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** Tells versions of a file apart. It is no hash, from which a password could be guessed. */
public record FileStamp(long size, long modifiedAt) {
  public static final FileStamp NO_FILE = new FileStamp(-1, 0);

  public static FileStamp of(Path file) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      return new FileStamp(attributes.size(), attributes.lastModifiedTime().toMillis());
    } catch (NoSuchFileException e) {
      return NO_FILE;
    } catch (IOException e) {
      throw new ProblemException("Cannot read %s: %s.".formatted(file, FileFaults.reason(e)), e);
    }
  }
}
