package dev.weir.ui.editor;

import dev.weir.sql.Token;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Finds the partner of a bracket. Brackets in strings and comments do not count. */
final class Brackets {
  private static final String PAIRS = "()[]";

  private Brackets() {}

  /** The offsets, in order, of the bracket beside the caret and of its partner; or none. */
  static List<Integer> around(String sql, List<Token> tokens, int caret) {
    for (int offset : new int[] {caret - 1, caret}) {
      int index =
          Collections.binarySearch(
              tokens,
              new Token(Token.Kind.SYMBOL, offset, offset + 1),
              Comparator.comparingInt(Token::start));
      int kind = index < 0 ? -1 : PAIRS.indexOf(sql.charAt(offset));
      if (kind >= 0) {
        return withPartner(sql, tokens, index, kind);
      }
    }
    return List.of();
  }

  private static List<Integer> withPartner(String sql, List<Token> tokens, int index, int kind) {
    int step = kind % 2 == 0 ? 1 : -1;
    int own = tokens.get(index).start();
    int depth = 0;
    for (int i = index; i >= 0 && i < tokens.size(); i += step) {
      int offset = tokens.get(i).start();
      char c = sql.charAt(offset);
      if (c == ';') {
        break;
      } else if (c == PAIRS.charAt(kind)) {
        depth++;
      } else if (c == PAIRS.charAt(kind + step) && --depth == 0) {
        return List.of(Math.min(own, offset), Math.max(own, offset));
      }
    }
    return List.of();
  }
}
