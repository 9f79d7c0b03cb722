package dev.weir.catalog.messages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimesTest {
  private static final ZoneId KOLKATA = ZoneId.of("Asia/Kolkata");

  @Test
  void readsTheWaysThatPeopleWriteOneInstant() {
    long expected = Instant.parse("2025-02-28T18:30:00Z").toEpochMilli();

    assertThat(
            List.of(
                "2025-03-01",
                " 2025-03-01 00:00 ",
                "2025-03-01 00:00:00.000",
                "2025-02-28T18:30:00Z",
                "2025-02-28 19:30:00+01:00",
                Long.toString(expected)))
        .allSatisfy(text -> assertThat(Times.parse(text, KOLKATA)).isEqualTo(expected));
  }

  @Test
  void anEndCoversAllOfTheDayMinuteOrSecondThatItNames() {
    long midnight = Times.parse("2025-03-01", KOLKATA);

    assertThat(List.of("", " 00:00", " 00:00:00+05:30", " 00:00:00.000"))
        .map(time -> Times.parseEnd("2025-03-01" + time, KOLKATA) - midnight)
        .containsExactly(86_399_999L, 59_999L, 999L, 0L);
  }

  @Test
  void readsSecondsSince1970() {
    assertThat(Times.parse("1740767400", KOLKATA)).isEqualTo(1_740_767_400_000L);
    assertThat(Times.parseEnd(" 1740767400", KOLKATA)).isEqualTo(1_740_767_400_999L);
  }

  @Test
  void refusesWhatItWouldHaveToGuess() {
    for (String text : List.of("2025-02-30", "01/03/2025", "20250301", "yesterday")) {
      assertThatThrownBy(() -> Times.parse(text, KOLKATA)).hasMessageContaining(text + "' is not");
    }
  }
}
