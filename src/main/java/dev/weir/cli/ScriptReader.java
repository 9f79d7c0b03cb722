package dev.weir.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.problem.FileFaults;
import dev.weir.problem.ProblemException;
import dev.weir.sql.Lexer;
import dev.weir.sql.Script;
import dev.weir.sql.Statement;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;

/**
 * Gives a script's statements one by one; from a pipe or a keyboard, each as soon as it is whole.
 */
final class ScriptReader {
  private static final int LONGEST_SCRIPT = 64 << 20;

  private final String name;
  private final BufferedReader reader;
  private final StringBuilder text = new StringBuilder();
  private final Queue<Statement> whole = new ArrayDeque<>();
  private int consumed;
  private boolean ended;

  private ScriptReader(String name, Reader reader) {
    this.name = name;
    this.reader = new BufferedReader(reader);
  }

  static ScriptReader ofText(String name, String sql) {
    return new ScriptReader(name, new StringReader(sql));
  }

  static ScriptReader ofStream(String name, InputStream in) {
    return new ScriptReader(name, new InputStreamReader(in, UTF_8.newDecoder()));
  }

  /** Reads the file at once, so that one that cannot be read fails before anything has run. */
  static ScriptReader ofFile(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      ScriptReader script = ofStream(file.toString(), in);
      while (!script.ended) {
        script.readLine();
      }
      script.split();
      return script;
    } catch (IOException e) {
      throw unreadable(file.toString(), e);
    }
  }

  Optional<Statement> next() {
    try {
      while (whole.isEmpty() && !ended) {
        boolean mayBeWhole = readLine();
        while (!ended && reader.ready()) {
          mayBeWhole |= readLine();
        }
        if (mayBeWhole) {
          split();
        }
      }
      return Optional.ofNullable(whole.poll());
    } catch (IOException e) {
      throw unreadable(name, e);
    }
  }

  String name() {
    return name;
  }

  /** All that was read so far, in which the statements' offsets count. */
  String text() {
    return text.toString();
  }

  /** Returns whether the line may have ended a statement. */
  private boolean readLine() throws IOException {
    String line = reader.readLine();
    if (line == null) {
      ended = true;
      return true;
    }
    boolean byteOrderMark = text.isEmpty() && line.startsWith("\uFEFF");
    text.append(line, byteOrderMark ? 1 : 0, line.length()).append('\n');
    if (text.length() > LONGEST_SCRIPT) {
      throw new ProblemException(name + " is longer than a script may be (64 MB).");
    }
    return line.contains(";");
  }

  private void split() {
    int offset = consumed;
    String rest = text.substring(offset);
    // Only a semicolon can follow a statement's last token, so a token after it means it is whole.
    int lastToken =
        Lexer.codeTokens(rest).stream().mapToInt(token -> token.start()).max().orElse(-1);
    for (Statement statement : Script.split(rest)) {
      if (ended || statement.end() <= lastToken) {
        whole.add(new Statement(statement.text(), offset + statement.start()));
        consumed = offset + statement.end();
      }
    }
  }

  private static ProblemException unreadable(String name, IOException e) {
    return new ProblemException("Cannot read " + name + ": " + FileFaults.reason(e) + ".", e);
  }
}
