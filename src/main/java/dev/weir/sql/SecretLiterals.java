package dev.weir.sql;

import dev.weir.sql.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the values of secret options. Keys are sought in the raw text, so that hints, statements
 * that were commented out and text after a stray quote are covered too.
 */
public final class SecretLiterals {
  private static final Pattern KEY =
      Pattern.compile("['\"]([\\w.-]++)(?=['\"])|(?i:\\bSET)\\s++([\\w.-]++)");
  private static final Pattern UNQUOTED_VALUE = Pattern.compile("\"[^\"\\r\\n]*+\"?|[^\\s;,)]++");

  /** A secret option's value; the range covers the literal with its quotes. */
  public record Literal(String option, String value, int start, int end) {}

  private SecretLiterals() {}

  public static List<Literal> find(String sql, Predicate<String> isSecretOption) {
    List<Literal> found = new ArrayList<>();
    Matcher key = KEY.matcher(sql);
    int from = 0;
    while (key.find(from)) {
      from = key.end();
      boolean quoted = key.group(1) != null;
      String option = key.group(quoted ? 1 : 2);
      if (!isSecretOption.test(option)) {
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
        found.add(new Literal(option, value.value(sql), value.start(), value.end()));
        from = value.end();
      } else if (unquoted.lookingAt()) {
        found.add(new Literal(option, unquoted.group(), unquoted.start(), unquoted.end()));
        from = unquoted.end();
      }
    }
    return found;
  }
}
