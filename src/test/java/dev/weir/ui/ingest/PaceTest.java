package dev.weir.ui.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.pipeline.status.Counts;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class PaceTest {
  private static List<Pace> after(List<Pace> history, long millis, long messages) {
    return Pace.extend(history, Instant.ofEpochMilli(millis), new Counts(messages, 0, 0, 0, 0, 0));
  }

  @Test
  void aRateIsPerSecondAndNeverNegative() {
    List<Pace> history = after(after(after(List.of(), 0, 0), 500, 70), 2000, 300);
    assertThat(after(history, 3000, 10)).map(Pace::rate).containsExactly(0.0, 150.0, 0.0);
  }

  @Test
  void keepsOnlyTheLastMinutes() {
    List<Pace> history = List.of();
    for (int second = 0; second < 1000; second++) {
      history = after(history, second * 1000L, second);
    }
    assertThat(history).hasSize(300);
  }
}
