package dev.weir.pipeline.transform;

import dev.weir.sql.Keywords;
import dev.weir.sql.Lexer;
import dev.weir.sql.Quoting;
import dev.weir.sql.Token;
import dev.weir.sql.Token.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads projections and filters as Flink CDC spells them, and gives them in Flink SQL. */
public final class CdcSyntax {
  private static final Pattern RESPELLED =
      Pattern.compile(
          "'[^']*+'|`[^`]*+`|--.*+|\"((?:[^\"]++|\"\")*+)\""
              + "|(?i:\\bTIMESTAMP_?(DIFF|ADD))\\s*+\\(\\s*+['\"]?+([A-Za-z]++)['\"]?+");

  private CdcSyntax() {}

  public static Expression filter(String text, Origin origin) {
    return checked(new Expression(toFlinkSql(text), origin));
  }

  private static Expression checked(Expression expression) {
    var unused = expression.references();
    return expression;
  }

  public static List<Selected> projection(String text, Origin origin) {
    String sql = toFlinkSql(text);
    List<Selected> items = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (List<Token> tokens : splitAtCommas(sql)) {
      Selected item = item(sql, tokens, origin);
      String name = item instanceof Selected.Named named ? Quoting.name(named.name()) : "*";
      if (!names.add(name)) {
        throw origin.refuse("The projection gives %s twice.".formatted(name));
      }
      items.add(item);
    }
    return items;
  }

  private static String toFlinkSql(String text) {
    return RESPELLED.matcher(text).replaceAll(found -> Matcher.quoteReplacement(respell(found)));
  }

  private static String respell(MatchResult found) {
    if (found.group(1) != null) {
      return Quoting.literal(found.group(1).replace("\"\"", "\""));
    }
    return found.group(2) == null
        ? found.group()
        : "TIMESTAMP" + found.group(2) + "(" + found.group(3);
  }

  private static List<List<Token>> splitAtCommas(String sql) {
    List<List<Token>> items = new ArrayList<>();
    List<Token> item = new ArrayList<>();
    int depth = 0;
    for (Token token : Lexer.codeTokens(sql)) {
      if (depth == 0 && token.is(sql, ",")) {
        items.add(item);
        item = new ArrayList<>();
        continue;
      }
      depth += token.is(sql, "(") || token.is(sql, "[") ? 1 : 0;
      depth -= token.is(sql, ")") || token.is(sql, "]") ? 1 : 0;
      item.add(token);
    }
    items.add(item);
    return items;
  }

  private static Selected item(String sql, List<Token> tokens, Origin origin) {
    if (tokens.isEmpty()) {
      throw origin.refuse("The projection has a comma too many, or is empty.");
    }
    var whole = new Expression(text(sql, tokens), origin);
    if (whole.sql().equals("*") || whole.sql().equals("\\*")) {
      return new Selected.All();
    }
    int count = tokens.size();
    Token last = tokens.get(count - 1);
    int alias = 0;
    if (count > 2 && tokens.get(count - 2).is(sql, "AS")) {
      alias = last.isName() || last.kind() == Kind.STRING ? 2 : 0;
    } else if (count > 1 && isPlainName(sql, last) && endsValue(sql, tokens.get(count - 2))) {
      alias = 1;
    }
    if (alias > 0 && !last.value(sql).isEmpty()) {
      return new Selected.Column(
          last.value(sql),
          checked(new Expression(text(sql, tokens.subList(0, count - alias)), origin)));
    }
    return new Selected.Column(
        whole
            .columnName()
            .orElseThrow(
                () ->
                    origin.refuse(
                        "`%s` has no name, or is not complete. End it with AS and a name."
                            .formatted(whole.sql()))),
        whole);
  }

  private static boolean isPlainName(String sql, Token token) {
    return token.kind() == Kind.QUOTED_NAME
        || (token.kind() == Kind.WORD && !Keywords.isReserved(token.text(sql)));
  }

  private static boolean endsValue(String sql, Token token) {
    return switch (token.kind()) {
      case WORD ->
          isPlainName(sql, token)
              || token.is(sql, "END")
              || Expression.isValueWord(token.text(sql));
      case SYMBOL -> token.is(sql, ")") || token.is(sql, "]");
      default -> true;
    };
  }

  private static String text(String sql, List<Token> tokens) {
    return sql.substring(tokens.get(0).start(), tokens.get(tokens.size() - 1).end());
  }
}
