package dev.weir.sql;

import dev.weir.sql.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts text into tokens by Flink SQL's rules. It accepts anything: an unclosed string or comment
 * runs to the end of the text, an unclosed quoted name to the end of its line.
 */
public final class Lexer {
  private static final char BYTE_ORDER_MARK = 0xFEFF;

  private final String sql;
  private int at;

  Lexer(String sql, int from) {
    this.sql = sql;
    this.at = from;
  }

  public static List<Token> tokens(String sql) {
    var lexer = new Lexer(sql, 0);
    List<Token> tokens = new ArrayList<>();
    for (Token token = lexer.next(); token != null; token = lexer.next()) {
      tokens.add(token);
    }
    return tokens;
  }

  /** The tokens that are not comments. */
  public static List<Token> codeTokens(String sql) {
    List<Token> tokens = tokens(sql);
    tokens.removeIf(token -> token.kind() == Kind.COMMENT);
    return tokens;
  }

  public static boolean isWordPart(char c) {
    return c == '_' || c == '$' || Character.isLetterOrDigit(c);
  }

  @Nullable Token nextCode() {
    Token token = next();
    while (token != null && token.kind() == Kind.COMMENT) {
      token = next();
    }
    return token;
  }

  @Nullable Token next() {
    while (Character.isWhitespace(peek(0)) || peek(0) == BYTE_ORDER_MARK) {
      at++;
    }
    if (at >= sql.length()) {
      return null;
    }
    int start = at;
    Kind kind = scan();
    at = Math.min(at, sql.length());
    return new Token(kind, start, at);
  }

  private Kind scan() {
    char c = peek(0);
    if ((c == '-' || c == '/') && peek(1) == c) {
      while (at < sql.length() && !atLineEnd()) {
        at++;
      }
      return Kind.COMMENT;
    }
    if (c == '/' && peek(1) == '*') {
      return blockComment();
    }
    if (c == '\'') {
      return string(false);
    }
    if ((c == 'E' || c == 'e') && peek(1) == '\'') {
      at++;
      return string(true);
    }
    if (c == '`') {
      return quotedName();
    }
    if (isDigit(c) || (c == '.' && isDigit(peek(1)))) {
      return number();
    }
    if (isWordPart(c)) {
      while (isWordPart(peek(0))) {
        at++;
      }
      return Kind.WORD;
    }
    at += Character.charCount(sql.codePointAt(at));
    return Kind.SYMBOL;
  }

  /** Comments do not nest. A hint holds code, so a string in it may hold the closing mark. */
  private Kind blockComment() {
    boolean hint = peek(2) == '+';
    at += 2;
    while (at < sql.length() && !sql.startsWith("*/", at)) {
      if (hint && peek(0) == '\'') {
        string(false);
      } else {
        at++;
      }
    }
    at += 2;
    return hint ? Kind.HINT : Kind.COMMENT;
  }

  private Kind string(boolean backslashEscapes) {
    at++;
    while (at < sql.length() && (peek(0) != '\'' || peek(1) == '\'')) {
      at += peek(0) == '\'' || (backslashEscapes && peek(0) == '\\') ? 2 : 1;
    }
    at++;
    return Kind.STRING;
  }

  private Kind quotedName() {
    at++;
    while (at < sql.length() && !atLineEnd()) {
      if (sql.charAt(at++) == '`') {
        if (peek(0) != '`') {
          break;
        }
        at++;
      }
    }
    return Kind.QUOTED_NAME;
  }

  private Kind number() {
    skipDigits();
    if (peek(0) == '.') {
      at++;
      skipDigits();
    }
    int sign = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
    if ((peek(0) == 'e' || peek(0) == 'E') && isDigit(peek(1 + sign))) {
      at += 1 + sign;
      skipDigits();
    }
    return Kind.NUMBER;
  }

  private void skipDigits() {
    while (isDigit(peek(0))) {
      at++;
    }
  }

  private boolean atLineEnd() {
    return peek(0) == '\n' || peek(0) == '\r';
  }

  private char peek(int ahead) {
    return at + ahead < sql.length() ? sql.charAt(at + ahead) : '\0';
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
