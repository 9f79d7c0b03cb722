package dev.weir.ui.editor;

import dev.weir.sql.Keywords;
import dev.weir.sql.Lexer;
import dev.weir.sql.Token;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What surrounds the caret in its statement.
 *
 * @param start where the name being typed starts
 * @param end where it ends, past a closing backtick
 * @param qualifier the dotted names before it
 * @param wantsTable whether a table's name belongs here
 * @param tables the tables that the statement names, by their alias or last name
 */
record CaretContext(
    int start,
    int end,
    String prefix,
    List<String> qualifier,
    boolean wantsTable,
    Map<String, List<String>> tables) {

  private static final Set<String> BEFORE_TABLE =
      Set.of("FROM", "JOIN", "INTO", "TABLE", "DESCRIBE", "OVERWRITE", "USE");
  private static final Set<String> ENDS_FROM =
      Set.of("SELECT", "WHERE", "GROUP", "ORDER", "HAVING", "ON", "WINDOW", "(", ")");

  /** Nothing inside a string, a number or a comment. */
  static Optional<CaretContext> at(String sql, int caret) {
    List<Token> tokens = new ArrayList<>();
    Token typed = null;
    for (Token token : Lexer.tokens(sql)) {
      boolean touches = token.start() < caret && caret <= token.end();
      if (touches && token.isName()) {
        typed = token;
      } else if (touches && token.kind() != Token.Kind.SYMBOL) {
        return Optional.empty();
      }
      if (token.is(sql, ";")) {
        if (token.start() >= caret) {
          break;
        }
        tokens.clear();
      } else if (token.kind() != Token.Kind.COMMENT && token.kind() != Token.Kind.HINT) {
        tokens.add(token);
      }
    }
    int start = typed == null ? caret : typed.start();
    int first = (int) tokens.stream().filter(token -> token.start() < start).count();
    List<String> qualifier = new ArrayList<>();
    while (first >= 2 && tokens.get(first - 1).is(sql, ".") && tokens.get(first - 2).isName()) {
      first -= 2;
      qualifier.add(0, tokens.get(first).value(sql));
    }
    String prefix = typed == null ? "" : new Token(typed.kind(), start, caret).value(sql);
    boolean closed = typed != null && typed.end() - start > 1 && sql.charAt(typed.end() - 1) == '`';
    BitSet tablePlaces = tablePlaces(sql, tokens);
    return Optional.of(
        new CaretContext(
            start,
            typed != null && closed ? typed.end() : caret,
            prefix,
            qualifier,
            tablePlaces.get(first),
            tables(sql, tokens, tablePlaces)));
  }

  private static BitSet tablePlaces(String sql, List<Token> tokens) {
    var places = new BitSet();
    boolean inFrom = false;
    for (int i = 0; i < tokens.size(); i++) {
      String word = tokens.get(i).text(sql).toUpperCase(Locale.ROOT);
      inFrom = word.equals("FROM") || (inFrom && !ENDS_FROM.contains(word));
      places.set(i + 1, BEFORE_TABLE.contains(word) || (inFrom && word.equals(",")));
    }
    return places;
  }

  private static Map<String, List<String>> tables(String sql, List<Token> tokens, BitSet places) {
    Map<String, List<String>> tables = new LinkedHashMap<>();
    for (int place : places.stream().toArray()) {
      List<String> path = new ArrayList<>();
      int at = place;
      while (isFreeName(sql, tokens, at)) {
        path.add(tokens.get(at++).value(sql));
        if (at == tokens.size() || !tokens.get(at).is(sql, ".")) {
          break;
        }
        at++;
      }
      if (at < tokens.size() && tokens.get(at).is(sql, "AS")) {
        at++;
      }
      if (!path.isEmpty()) {
        boolean aliased = isFreeName(sql, tokens, at);
        tables.put(aliased ? tokens.get(at).value(sql) : path.get(path.size() - 1), path);
      }
    }
    return tables;
  }

  private static boolean isFreeName(String sql, List<Token> tokens, int at) {
    return at < tokens.size()
        && tokens.get(at).isName()
        && !Keywords.isReserved(tokens.get(at).text(sql));
  }
}
