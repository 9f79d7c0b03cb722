package dev.weir.ui.editor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.pipeline.yaml.PipelineYaml;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class YamlEditingTest {
  private static final KeyCompleter COMPLETER = new KeyCompleter(PipelineYaml.keys());

  /** The bar marks the caret. */
  private static List<String> offered(String text) {
    return COMPLETER.complete(text.replace("|", ""), text.indexOf('|')).suggestions().stream()
        .map(Suggestion::insert)
        .toList();
  }

  @Test
  void offersTheKeysOfTheBlockAndOfItsType() {
    assertThat(offered("source:\n  type: kafka\ns|")).containsExactly("sink:", "transform:");
    assertThat(offered("source:\n  top|\n  type: kafka")).startsWith("topic: ", "topic-pattern: ");
    assertThat(offered("source:\n  type: 'sls' # logs\n  topic-p|")).isEmpty();
    assertThat(offered("sink:\n  # note\n\n  table.p|")).containsExactly("table.properties.");
    assertThat(offered("route:\n- sink|x: a")).containsExactly("sink-table");
    assertThat(offered("source:\n  type: ka|")).isEmpty();
  }

  @Test
  void leavesOutOnlyTheKeysOfTheSameItem() {
    String first = "transform:\n  - source-table: a\n    filter: b\n";
    assertThat(offered(first + "    filt|")).isEmpty();
    assertThat(offered(first + "  - source-table: c\n    filt|")).containsExactly("filter: ");
    assertThat(offered("transform:\n  - filt|\n  - filter: b")).containsExactly("filter: ");
  }

  @Test
  void indentsUnderKeysAndItems() {
    assertThat(List.of("sink:", "  type: a", "  - a: b", "  - a: |", "# note:"))
        .map(line -> LineEdits.yamlIndentAfter(line).length())
        .containsExactly(2, 2, 4, 6, 0);
  }

  @Property(tries = 300, seed = "1")
  void anOfferReplacesOnlyTextAroundTheCaret(
      @ForAll @Chars({'a', ' ', '-', ':', '\n', '#', 's'}) @StringLength(max = 30) String text) {
    for (int caret = 0; caret <= text.length(); caret++) {
      Completer.Offer offer = COMPLETER.complete(text, caret);
      assertThat(List.of(0, offer.start(), caret, offer.end(), text.length())).isSorted();
    }
  }
}
