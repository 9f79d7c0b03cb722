package dev.weir.ui.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class YamlLexerTest {
  @Test
  void tellsKeysValuesCommentsAndBlocksApart() {
    String yaml =
        """
        a.b: host:9092#x # note
        - c: 'it # is' #
          d: |
            e: text
          f: 12
        g: ${env:G} 12
        """;
    assertThat(YamlLexer.tokens(yaml))
        .map(token -> token.kind() + " " + token.text(yaml))
        .containsExactly(
            "WORD a.b",
            "COMMENT # note",
            "WORD c",
            "STRING 'it # is'",
            "COMMENT #",
            "WORD d",
            "STRING e: text",
            "WORD f",
            "NUMBER 12",
            "WORD g",
            "HINT ${env:G}");
  }

  @Property(tries = 500, seed = "1")
  void tokensAreInOrderAndNeverOverlap(
      @ForAll
          @Chars({'a', '1', ' ', '-', ':', '\n', '#', '\'', '"', '\\', '|', '$', '{', '}', '('})
          @StringLength(max = 40)
          String text) {
    assertThat(YamlLexer.tokens(text).stream().flatMap(t -> Stream.of(t.start(), t.end())).toList())
        .isSorted()
        .allMatch(offset -> offset <= text.length());
  }
}
