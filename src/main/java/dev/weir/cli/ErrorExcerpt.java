package dev.weir.cli;

import dev.weir.connection.Secrets;
import dev.weir.engine.StatementException;
import dev.weir.sql.Statement;
import java.util.Optional;
import java.util.regex.Pattern;
import picocli.CommandLine.Help.Ansi;

/** Says where in a script a statement failed, with carets under the place. */
final class ErrorExcerpt {
  private static final int CONTEXT = 60;

  /** A word next to a quote. Broken SQL cannot be trusted to lex, so this does not try. */
  private static final Pattern OPTION_NAME =
      Pattern.compile("(?<=['\"])[\\w.-]++|(?<![\\w.-])[\\w.-]++(?=['\"])");

  private ErrorExcerpt() {}

  static String of(
      String name, String script, Statement statement, Optional<StatementException.Place> place) {
    int start = statement.start() + place.map(StatementException.Place::start).orElse(0);
    start = Math.min(start, statement.end());
    int lineStart = script.lastIndexOf('\n', start - 1) + 1;
    int lineEnd = script.indexOf('\n', start);
    long line = 1 + script.substring(0, lineStart).chars().filter(c -> c == '\n').count();
    if (place.isEmpty()) {
      return "  in the statement at %s, line %s".formatted(name, line);
    }
    String where =
        "  at %s, line %s, column %s"
            .formatted(name, line, 1 + script.codePointCount(lineStart, start));
    if (mayHoldSecret(statement.text()) || mayHoldSecret(script.substring(lineStart, lineEnd))) {
      return where;
    }
    int end = Math.min(statement.start() + place.get().end(), Math.min(lineEnd, start + CONTEXT));
    end = Math.max(start, end);
    int from = Math.max(lineStart, start - CONTEXT);
    int to = Math.min(lineEnd, end + CONTEXT);
    String before =
        "  " + line + " | " + (from > lineStart ? "..." : "") + script.substring(from, start);
    String fault = script.substring(start, end);
    String after = script.substring(end, to) + (to < lineEnd ? "..." : "");
    return String.join(
        "\n",
        where,
        (before + fault + after).replace('\t', ' '),
        " ".repeat(width(before)) + "^".repeat(Math.max(1, width(fault))));
  }

  private static boolean mayHoldSecret(String sql) {
    return OPTION_NAME.matcher(sql).results().anyMatch(word -> Secrets.isSecret(word.group()));
  }

  private static int width(String text) {
    // An @ would start picocli's markup.
    return Ansi.OFF.text(text.replace('@', ' ')).getCJKAdjustedLength();
  }
}
