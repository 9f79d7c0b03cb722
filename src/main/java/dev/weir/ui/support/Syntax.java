package dev.weir.ui.support;

import dev.weir.sql.Keywords;
import dev.weir.sql.Lexer;
import dev.weir.sql.Token;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** A language that a {@link ScriptArea} can highlight. */
@SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
public enum Syntax {
  SQL("--", Lexer::tokens, Keywords::isKeyword),
  YAML("#", YamlLexer::tokens, key -> true);

  private final String lineComment;
  private final Function<String, List<Token>> lexer;
  private final Predicate<String> keywords;

  Syntax(String lineComment, Function<String, List<Token>> lexer, Predicate<String> keywords) {
    this.lineComment = lineComment;
    this.lexer = lexer;
    this.keywords = keywords;
  }

  public String lineComment() {
    return lineComment;
  }

  List<Token> tokens(String text) {
    return lexer.apply(text);
  }

  boolean isKeyword(String word) {
    return keywords.test(word);
  }
}
