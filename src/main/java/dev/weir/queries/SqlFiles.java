package dev.weir.queries;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.problem.FileFaults;
import dev.weir.problem.ProblemException;
import dev.weir.result.FileReplacement;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.Strings;

/**
 * The user's own {@code .sql} and {@code .yaml} files. In the editor, lines end in LF and there is
 * no BOM.
 */
public final class SqlFiles {
  private static final long LARGEST = 10L << 20;

  private SqlFiles() {}

  public static String read(Path file) {
    try {
      if (Files.size(file) > LARGEST) {
        throw new ProblemException(
            "%s is larger than the 10 MB that the editor opens. Run it with `weir sql -f`."
                .formatted(file));
      }
      String text = Strings.CS.removeStart(Files.readString(file), "\uFEFF");
      return text.replace("\r\n", "\n").replace('\r', '\n');
    } catch (CharacterCodingException e) {
      throw new ProblemException(file + " is not UTF-8 text. Save it as UTF-8 first.", e);
    } catch (IOException e) {
      throw new ProblemException("Cannot read %s: %s.".formatted(file, FileFaults.reason(e)), e);
    }
  }

  /** A file whose lines ended in CRLF keeps them. */
  public static Path write(Path file, String text) {
    return FileReplacement.replace(
        file,
        out -> {
          out.write((usesCrLf(file) ? text.replace("\n", "\r\n") : text).getBytes(UTF_8));
          return file;
        });
  }

  private static boolean usesCrLf(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(8192), UTF_8).contains("\r\n");
    }
  }
}
