package dev.weir.sql;

import dev.weir.sql.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Strings;

/**
 * Finds the values of secret options. Keys are sought in the raw text, so that hints, statements
 * that were commented out and text after a stray quote are covered too.
 */
public final class SecretLiterals {
  private static final Pattern KEY =
      Pattern.compile(
          "['\"](?<quoted>[\\w.-]++)(?=['\"])|(?i:\\bSET)\\s++(?<set>[\\w.-]++)"
              + "|(?<![^\\s#(,\uFEFF])(?<bare>[\\w.-]++)\\h*+=\\h*+");

  /** Up to the closing {@code ;'}, or else to the end of the last line that starts with a field. */
  private static final Pattern REST_OF_JAAS_LINE =
      Pattern.compile("(?:(?!;\\s*+'(?!\\w))(?:.|\\R\\s*+(?=[\\w.-]++\\s*+=)))*+(?:;\\s*+')?");

  private static final Pattern LIST_KEYWORD = Pattern.compile("(?i)\\b(WITH|OPTIONS)\\s*+$");
  private static final int KEYWORD_REACH = 64;

  private static final Pattern UNQUOTED_VALUE = Pattern.compile("\"[^\"\\r\\n]*+\"?|[^\\s;,)]++");

  /** A secret option's value; the range covers the literal with its quotes. */
  public record Literal(String option, String value, int start, int end) {}

  private SecretLiterals() {}

  public static List<Literal> find(String sql, Predicate<String> isSecretOption) {
    List<Literal> found = new ArrayList<>();
    Matcher key = KEY.matcher(sql);
    var pasted = new PastedSettings(sql, isSecretOption);
    int from = 0;
    while (key.find(from)) {
      from = key.end();
      boolean quoted = key.group("quoted") != null;
      boolean bare = key.group("bare") != null;
      String option = key.group(quoted ? "quoted" : bare ? "bare" : "set");
      if (!isSecretOption.test(option)) {
        continue;
      }
      if (bare && inOptionList(sql, key.start())) {
        from = key.end("bare");
      } else if (bare && key.start() > 0 && "(,".indexOf(sql.charAt(key.start() - 1)) >= 0) {
        continue;
      } else if (bare) {
        Optional<Literal> setting = pasted.valueOf(option, key);
        setting.ifPresent(found::add);
        from = setting.map(Literal::end).orElse(from);
        continue;
      }
      var lexer = new Lexer(sql, quoted ? from + 1 : from);
      Token equals = lexer.nextCode();
      Token value = equals != null && equals.is(sql, "=") ? lexer.nextCode() : null;
      if (value == null) {
        continue;
      }
      Matcher unquoted = UNQUOTED_VALUE.matcher(sql).region(value.start(), sql.length());
      if (value.kind() == Kind.STRING) {
        Literal literal = string(sql, option, value);
        found.add(literal);
        from = literal.end();
      } else if (unquoted.lookingAt()) {
        found.add(new Literal(option, unquoted.group(), unquoted.start(), unquoted.end()));
        from = unquoted.end();
      }
    }
    return found;
  }

  /** Elsewhere, a key that follows a bracket or a comma is a column in a comparison. */
  private static boolean inOptionList(String sql, int at) {
    int open = sql.lastIndexOf('(', at);
    return open > sql.lastIndexOf(')', at)
        && LIST_KEYWORD.matcher(sql).region(Math.max(0, open - KEYWORD_REACH), open).find();
  }

  /** Single quotes inside a JAAS line end the string early, and leave its password outside. */
  private static Literal string(String sql, String option, Token token) {
    String value = token.value(sql);
    Matcher rest = REST_OF_JAAS_LINE.matcher(sql).region(token.end(), sql.length());
    if (option.endsWith("jaas.config") && value.strip().endsWith("=") && rest.lookingAt()) {
      String whole = Strings.CS.removeEnd(sql.substring(token.start() + 1, rest.end()), "'");
      return new Literal(option, whole, token.start(), rest.end());
    }
    return new Literal(option, value, token.start(), token.end());
  }
}
