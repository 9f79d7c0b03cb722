package dev.weir.sql;

import dev.weir.sql.SecretLiterals.Literal;
import dev.weir.sql.Token.Kind;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Tells a {@code key=value} that was pasted from a properties or JAAS file from a comparison in
 * SQL, which can only stand where an expression starts. Keys must be given in the text's order.
 */
final class PastedSettings {
  private static final List<String> BEFORE_EXPRESSION =
      List.of(
          StringUtils.split(
              "SELECT DISTINCT WHERE HAVING QUALIFY ON BY AS AND OR NOT CASE WHEN THEN ELSE"
                  + " ( [ , . + - * / % |"));
  private static final String QUOTED = "\"((?:\\\\.|[^\"\\r\\n])*+)\"?|'((?:''|[^'\\r\\n])*+)'?";
  private static final Pattern VALUE_IN_LINE = Pattern.compile(QUOTED + "|([^\\s;]++)");
  private static final Pattern VALUE_TO_LINE_END =
      Pattern.compile(QUOTED + "|(\\S(?:(?!\\h++\\*/)\\h*+\\S)*+)");
  private static final Pattern COLUMN = Pattern.compile("\\w++\\.\\w++");

  private final String sql;
  private final Predicate<String> isSecretOption;
  private final Lexer lexer;
  private @Nullable Token previousCode;
  private @Nullable Token current;
  private int lastValueEnd;

  PastedSettings(String sql, Predicate<String> isSecretOption) {
    this.sql = sql;
    this.isSecretOption = isSecretOption;
    lexer = new Lexer(sql, 0);
    current = lexer.next();
  }

  /** The match runs from the start of the key to the start of its value. */
  Optional<Literal> valueOf(String option, MatchResult key) {
    boolean startsLine = startsLine(key.start());
    Matcher value = (startsLine ? VALUE_TO_LINE_END : VALUE_IN_LINE).matcher(sql);
    if (!value.region(key.end(), sql.length()).lookingAt()) {
      return Optional.empty();
    }
    String text = StringUtils.firstNonEmpty(value.group(1), value.group(2), value.group(3));
    if (text == null) {
      return Optional.empty();
    }
    boolean doubleQuoted = value.group(1) != null;
    boolean singleQuoted = value.group(2) != null;
    boolean spaced = StringUtils.containsWhitespace(key.group());
    boolean readsAsComparison = singleQuoted ? spaced : !doubleQuoted && isSecretColumn(text);
    boolean pasted =
        switch (kindAt(key.start())) {
          case COMMENT -> doubleQuoted || (startsLine && !spaced && !singleQuoted);
          case STRING, QUOTED_NAME, HINT -> startsLine;
          default -> !expressionMayStart();
        };
    if (!pasted || readsAsComparison) {
      return Optional.empty();
    }
    lastValueEnd = value.end();
    return Optional.of(new Literal(option, text, value.start(), value.end()));
  }

  private boolean isSecretColumn(String value) {
    Matcher column = COLUMN.matcher(value);
    return column.lookingAt() && isSecretOption.test(column.group());
  }

  /** Only spaces and comment marks come before it. */
  private boolean startsLine(int offset) {
    int at = offset;
    while (at > 0 && " \t-#/\uFEFF".indexOf(sql.charAt(at - 1)) >= 0) {
      at--;
    }
    return at == 0 || sql.charAt(at - 1) == '\n' || sql.charAt(at - 1) == '\r';
  }

  private Kind kindAt(int offset) {
    while (current != null && current.end() <= offset) {
      if (current.kind() != Kind.COMMENT && current.kind() != Kind.HINT) {
        previousCode = current;
      }
      current = lexer.next();
    }
    return current == null ? Kind.WORD : current.kind();
  }

  private boolean expressionMayStart() {
    Token before = previousCode;
    return before != null
        && before.start() >= lastValueEnd
        && BEFORE_EXPRESSION.stream().anyMatch(word -> before.is(sql, word));
  }
}
