package dev.weir.ui.support;

import dev.weir.sql.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds what to colour in YAML, line by line, so that half-typed text is coloured too. Keys are
 * words, references such as {@code ${env:NAME}} are hints, and other plain text is no token.
 */
final class YamlLexer {
  private static final Pattern LINE = Pattern.compile("( *+)((?:- ++)*+)([^\\n]*+)");
  private static final Pattern KEY = Pattern.compile("[\\w.-]++(?=\\h*+:(?:\\h|$))");
  private static final Pattern AFTER_KEY = Pattern.compile("\\h*+:\\h*+");
  private static final Pattern QUOTED =
      Pattern.compile("'(?:[^']++|'')*+'?|\"(?:[^\"\\\\]++|\\\\.)*+\"?");
  private static final Pattern LITERAL =
      Pattern.compile("(?:-?\\d++(?:\\.\\d++)?|true|false)(?=\\h++#|\\h*+$)");
  private static final Pattern BLOCK = Pattern.compile("[|>][+-]?(?=\\h++#|\\h*+$)");
  private static final Pattern COMMENT = Pattern.compile("(?<!\\S)#.*+");
  private static final Pattern MARKED = Pattern.compile("\\$\\{[^}$]*+}|[()\\[\\]]");
  private static final int NO_BLOCK = Integer.MAX_VALUE;

  private final String text;
  private final List<Token> tokens = new ArrayList<>();
  private int at;
  private int end;

  private YamlLexer(String text) {
    this.text = text;
  }

  static List<Token> tokens(String text) {
    var lexer = new YamlLexer(text);
    int blockIndent = NO_BLOCK;
    for (Matcher line = LINE.matcher(text); line.find(); ) {
      lexer.end = line.end();
      if (line.group(1).length() > blockIndent || line.group().isBlank()) {
        lexer.at = line.end(1);
        lexer.add(Token.Kind.STRING, line.end());
      } else {
        lexer.at = line.start(3);
        blockIndent = lexer.readEntry() ? line.start(3) - line.start() : NO_BLOCK;
      }
    }
    return lexer.tokens;
  }

  /** Returns whether a block of text follows. */
  private boolean readEntry() {
    if (take(KEY, Token.Kind.WORD)) {
      at = ahead(AFTER_KEY).results().findFirst().orElseThrow().end();
    }
    boolean block = ahead(BLOCK).lookingAt();
    if (!take(QUOTED, Token.Kind.STRING)) {
      take(LITERAL, Token.Kind.NUMBER);
    }
    Matcher comment = ahead(COMMENT);
    int valueEnd = comment.find() ? comment.start() : end;
    for (Matcher marked = ahead(MARKED).region(at, valueEnd); marked.find(); ) {
      at = marked.start();
      add(marked.group().length() == 1 ? Token.Kind.SYMBOL : Token.Kind.HINT, marked.end());
    }
    at = valueEnd;
    add(Token.Kind.COMMENT, end);
    return block;
  }

  private Matcher ahead(Pattern pattern) {
    return pattern.matcher(text).region(at, end);
  }

  private boolean take(Pattern pattern, Token.Kind kind) {
    Matcher matcher = ahead(pattern);
    boolean found = matcher.lookingAt();
    if (found) {
      add(kind, matcher.end());
    }
    return found;
  }

  private void add(Token.Kind kind, int until) {
    if (until > at) {
      tokens.add(new Token(kind, at, until));
      at = until;
    }
  }
}
