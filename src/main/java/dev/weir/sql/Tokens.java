package dev.weir.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Steps through the tokens of a statement, for the parsers of Weir's own syntax. */
public final class Tokens {
  /** Makes the failure for a token, or the end, that is not what the syntax allows there. */
  public interface Objection {
    RuntimeException at(String expected, int start, int end);
  }

  private final String sql;
  private final List<Token> tokens;
  private final int end;
  private final Objection objection;
  private int at;

  /** The tokens between two offsets, without comments. */
  public Tokens(String sql, int from, int end, Objection objection) {
    this.sql = sql;
    this.end = end;
    this.objection = objection;
    this.tokens =
        Lexer.codeTokens(sql.substring(from, end)).stream()
            .map(token -> new Token(token.kind(), from + token.start(), from + token.end()))
            .toList();
  }

  public boolean hasMore() {
    return at < tokens.size();
  }

  /** Whether these keywords or symbols come next. */
  public boolean is(String... words) {
    for (int i = 0; i < words.length; i++) {
      if (at + i >= tokens.size() || !tokens.get(at + i).is(sql, words[i])) {
        return false;
      }
    }
    return true;
  }

  public boolean is(Token.Kind kind) {
    return hasMore() && tokens.get(at).kind() == kind;
  }

  /** Passes these words if they all come next. */
  public boolean skip(String... words) {
    boolean found = is(words);
    at += found ? words.length : 0;
    return found;
  }

  public void expect(String... words) {
    for (String word : words) {
      if (!skip(word)) {
        throw unexpected(String.join(" ", words));
      }
    }
  }

  public Token next() {
    return tokens.get(at++);
  }

  /** Where the next token starts. */
  public int start() {
    return hasMore() ? tokens.get(at).start() : end;
  }

  /** Where the last token that was passed ends. */
  public int passed() {
    return tokens.get(at - 1).end();
  }

  public String name() {
    if (is(Token.Kind.WORD)) {
      return next().text(sql);
    }
    return quoted(Token.Kind.QUOTED_NAME, Quoting::name, "a name");
  }

  public List<String> names(String separator) {
    List<String> names = new ArrayList<>();
    do {
      names.add(name());
    } while (skip(separator));
    return names;
  }

  public String string() {
    return quoted(Token.Kind.STRING, Quoting::literal, "a text in single quotes");
  }

  /** The lexer lets a quote stay open. */
  private String quoted(Token.Kind kind, UnaryOperator<String> quoting, String what) {
    if (!is(kind) || !quoting.apply(tokens.get(at).value(sql)).equals(tokens.get(at).text(sql))) {
      throw unexpected(what);
    }
    return next().value(sql);
  }

  public RuntimeException unexpected(String expected) {
    return objection.at(expected, start(), hasMore() ? tokens.get(at).end() : end);
  }
}
