package dev.weir.connector.odps.source;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.connector.odps.client.PartitionId;
import dev.weir.connector.odps.client.PartitionPattern;
import dev.weir.problem.ProblemException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionChoiceTest {
  private static final List<String> KEYS = List.of("ds", "hh");
  private static final List<PartitionId> ALL =
      Stream.of("01/1", "01/2", "01.done/1", "02/1", "02/1.done", "02/2", "10/1", "9/1")
          .map(name -> new PartitionId(KEYS, List.of(name.split("/", -1))))
          .sorted()
          .toList();

  private static String chosen(PartitionChoice choice) {
    return SerializationUtils.clone(choice).choose(ALL).stream()
        .map(partition -> String.join("/", partition.values()))
        .collect(joining(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          ds=01,hh=2         | 01/2
          DS = '01'          | 01/1 01/2
          ds=*1*/hh=1        | 01/1 10/1
          ds=7*              | ""
          max_pt()           | 9/1
          MAX_TWO_PT()       | 10/1 9/1
          max_pt_with_done() | 02/1
          """)
  void theOptionChooses(String option, String expected) {
    assertThat(chosen(PartitionChoice.parse(option, KEYS))).isEqualTo(expected);
  }

  @Test
  void aStartComparesAsText() {
    assertThat(chosen(PartitionChoice.from("ds=02,hh=2", KEYS))).isEqualTo("02/2 10/1 9/1");
    assertThat(chosen(PartitionChoice.from("ds=10", KEYS))).isEqualTo("10/1 9/1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "hh=1", "ds=", "ds", "ds=1=2", "ds=01,hh=1,x=1", "ds=03", "max_pt"})
  void aWrongOptionIsRefused(String option) {
    assertThatThrownBy(() -> chosen(PartitionChoice.parse(option, KEYS)))
        .isInstanceOf(ProblemException.class);
  }

  @Property(tries = 500, seed = "5")
  void aWildcardMeansWhatItDoesInARegularExpression(
      @ForAll @Chars({'a', 'b', '*'}) @StringLength(min = 1, max = 5) String pattern,
      @ForAll @Chars({'a', 'b'}) @StringLength(min = 1, max = 5) String value) {
    assertThat(
            PartitionPattern.parse("partition", "ds=" + pattern, KEYS)
                .matches(new PartitionId(KEYS, List.of(value, "1"))))
        .isEqualTo(value.matches(pattern.replace("*", ".*")));
  }

  @ParameterizedTest
  @CsvSource({
    "2025-03-01T14:00, true",
    "2025-03-01T15:00, false",
    "2025-03-01T00:30, true",
    "2025-03-02T09:00, true",
    "2025-03-03T09:00, false"
  })
  void quietHoursMayCrossMidnightOrBeDated(LocalDateTime time, boolean quiet) {
    ZoneId zone = ZoneId.of("Asia/Shanghai");
    QuietHours hours =
        QuietHours.parse(
            "14:00 -> 15:00,23:00 -> 01:00, 2025-03-02 08:00 -> 2025-03-02 10:00", zone);
    assertThat(hours.include(time.atZone(zone).toInstant())).isEqualTo(quiet);
  }
}
