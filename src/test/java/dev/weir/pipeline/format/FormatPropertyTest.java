package dev.weir.pipeline.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class FormatPropertyTest {
  private static final String[] OPTIONS = {
    "json.infer-schema.flatten-nested-columns.enable",
    "true",
    "json.infer-schema.fixed-types",
    "fixed INT"
  };
  private static final Pattern NUMBER_CELL = Pattern.compile(" (.*?)=(7\\d{3})(?:\\.0+)?(?= |$)");

  @Provide
  Arbitrary<List<String>> messages() {
    return object(2).list().ofMinSize(1).ofMaxSize(6);
  }

  /** Each # becomes a number that no other field has. */
  private static Arbitrary<String> object(int depth) {
    Arbitrary<String> names =
        Arbitraries.of("a", "b", "a.b", "b.a", "A", "", "a_2", "\\\"a.b\\\"", "a\\n", "a\\\\n");
    Arbitrary<String> values =
        depth == 0
            ? Arbitraries.just("#")
            : Arbitraries.oneOf(Arbitraries.of("#", "'#'", "#.0", "null"), object(depth - 1));
    return Arbitraries.maps(names, values)
        .ofMinSize(1)
        .ofMaxSize(3)
        .map(
            fields ->
                fields.entrySet().stream()
                    .map(f -> "'" + f.getKey() + "':" + f.getValue())
                    .collect(Collectors.joining(",", "{", "}")));
  }

  @Property(tries = 150, seed = "4")
  void everyValueLandsInTheSameColumnWhateverWasMetBefore(@ForAll("messages") List<String> drafts) {
    AtomicInteger next = new AtomicInteger(7000);
    List<String> messages =
        drafts.stream()
            .map(
                draft ->
                    Pattern.compile("#")
                        .matcher(draft)
                        .replaceAll(mark -> "" + next.getAndIncrement()))
            .toList();
    Decoding sample = Decoding.sample("json", OPTIONS);
    sample.rows(messages.get(0));
    List<String> reversed = new ArrayList<>(messages);
    Collections.reverse(reversed);
    Decoding forward = sample.resumed();
    Decoding backward = sample.resumed();

    Map<String, String> columns = columnsByNumber(forward, messages);

    assertThat(columns).hasSize(next.get() - 7000);
    assertThat(columnsByNumber(backward, reversed)).isEqualTo(columns);
    assertThat(columnsByNumber(backward.resumed(forward), messages)).isEqualTo(columns);
  }

  @Property(tries = 100, seed = "4")
  void dirtyMessagesLeaveNoTrace(@ForAll("messages") List<String> drafts) {
    Decoding clean = Decoding.task("json", OPTIONS);
    Decoding soiled = Decoding.task("json", OPTIONS);
    for (String draft : drafts) {
      soiled.dirt(
          "["
              + draft.replace("#.0", "#").replace("'#'", "#").replace("#", "true")
              + ",{'fixed':'x'}]");
      assertThat(soiled.rows(draft.replace('#', '1')))
          .isEqualTo(clean.rows(draft.replace('#', '1')));
    }
    assertThat(soiled.resumed().table()).isEqualTo(clean.table());
  }

  private static Map<String, String> columnsByNumber(Decoding task, List<String> messages) {
    Map<String, String> columns = new HashMap<>();
    for (String message : messages) {
      NUMBER_CELL
          .matcher(task.rows(message).get(0))
          .results()
          .forEach(cell -> columns.put(cell.group(2), cell.group(1)));
    }
    return columns;
  }
}
