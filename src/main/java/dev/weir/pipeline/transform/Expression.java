package dev.weir.pipeline.transform;

import dev.weir.planner.ExpressionTree;
import dev.weir.problem.ProblemException;
import dev.weir.sql.Keywords;
import dev.weir.sql.Lexer;
import dev.weir.sql.Quoting;
import dev.weir.sql.Token;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** A scalar expression in Flink SQL. */
public record Expression(String sql, Origin origin) implements Serializable {
  private static final Set<String> LITERAL_WORDS = Set.of("NULL", "TRUE", "FALSE");

  /** The column of this name, whatever characters the name holds. */
  public static Expression column(String name, Origin origin) {
    return new Expression(Quoting.name(name), origin);
  }

  /** Whether a word stands for a value, and not for a column, unless it is quoted. */
  static boolean isValueWord(String word) {
    String upper = word.toUpperCase(Locale.ROOT);
    return LITERAL_WORDS.contains(upper) || Keywords.isBareFunction(word);
  }

  /** The column's name, if this is no more than that. Dots join the parts of a flattened name. */
  Optional<String> columnName() {
    List<Token> tokens = Lexer.codeTokens(sql);
    var name = new StringBuilder();
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      if (i % 2 == 0 ? !token.isName() : !token.is(sql, ".")) {
        return Optional.empty();
      }
      name.append(token.value(sql));
    }
    boolean value = tokens.size() == 1 && isValueWord(tokens.get(0).text(sql));
    return tokens.size() % 2 == 0 || value ? Optional.empty() : Optional.of(name.toString());
  }

  /** The names that it reads, each in its dotted parts. Refuses wrong syntax. */
  List<List<String>> references() {
    try {
      return columnName()
          .map(name -> List.of(nameParts()))
          .orElseGet(() -> ExpressionTree.parse(sql).references());
    } catch (ProblemException e) {
      throw origin.refuse(e.getMessage());
    }
  }

  private List<String> nameParts() {
    return Lexer.codeTokens(sql).stream().filter(Token::isName).map(t -> t.value(sql)).toList();
  }

  /** The conditions that AND joins at its top, or else itself. */
  List<Expression> conjuncts() {
    List<Expression> conjuncts = new ArrayList<>();
    int from = 0;
    int depth = 0;
    boolean inBetween = false;
    for (Token token : Lexer.codeTokens(sql)) {
      if (token.is(sql, "(") || token.is(sql, "[") || token.is(sql, "CASE")) {
        depth++;
      } else if (token.is(sql, ")") || token.is(sql, "]") || token.is(sql, "END")) {
        depth--;
      } else if (depth == 0 && token.is(sql, "OR")) {
        return List.of(this);
      } else if (depth == 0 && token.is(sql, "BETWEEN")) {
        inBetween = true;
      } else if (depth == 0 && token.is(sql, "AND")) {
        if (!inBetween) {
          conjuncts.add(new Expression(sql.substring(from, token.start()).strip(), origin));
          from = token.end();
        }
        inBetween = false;
      }
    }
    conjuncts.add(new Expression(sql.substring(from).strip(), origin));
    return conjuncts;
  }
}
