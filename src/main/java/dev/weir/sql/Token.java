package dev.weir.sql;

/** A piece of SQL text, as character offsets; the end is exclusive. */
public record Token(Kind kind, int start, int end) {
  /** What a token is. A symbol is always one character. */
  public enum Kind {
    WORD,
    QUOTED_NAME,
    STRING,
    NUMBER,
    COMMENT,
    HINT,
    SYMBOL
  }

  public String text(String sql) {
    return sql.substring(start, end);
  }

  /** Whether this is the given keyword or symbol, in any case. */
  public boolean is(String sql, String keywordOrSymbol) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL)
        && end - start == keywordOrSymbol.length()
        && sql.regionMatches(true, start, keywordOrSymbol, 0, end - start);
  }

  public boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
  }

  /** A string's or quoted name's content without its quotes; any other token's text. */
  public String value(String sql) {
    if (kind != Kind.STRING && kind != Kind.QUOTED_NAME) {
      return text(sql);
    }
    char quote = kind == Kind.STRING ? '\'' : '`';
    var value = new StringBuilder();
    int at = sql.indexOf(quote, start) + 1;
    while (at < end) {
      char c = sql.charAt(at++);
      if (c == quote && at++ == end) {
        break;
      }
      value.append(c);
    }
    return value.toString();
  }
}
