package dev.weir.ui.ingest;

import dev.weir.pipeline.status.Counts;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * How a run was doing at one time.
 *
 * @param rate messages a second since the point before
 * @param lag negative if unknown
 */
record Pace(Instant time, long messages, double rate, long lag) {
  static final Duration KEPT = Duration.ofMinutes(5);
  private static final Duration SHORTEST_STEP = Duration.ofMillis(950);

  /** The history with a point for now, unless the last is too recent. */
  static List<Pace> extend(List<Pace> history, Instant now, Counts counts) {
    if (history.isEmpty()) {
      return List.of(new Pace(now, counts.messages(), 0, counts.lag()));
    }
    Pace last = history.get(history.size() - 1);
    Duration step = Duration.between(last.time, now);
    if (step.compareTo(SHORTEST_STEP) < 0) {
      return history;
    }
    // Counts fall back when a job restarts from a checkpoint.
    double rate = Math.max(0, counts.messages() - last.messages) * 1000.0 / step.toMillis();
    return Stream.concat(
            history.stream().filter(old -> old.time.isAfter(now.minus(KEPT))),
            Stream.of(new Pace(now, counts.messages(), rate, counts.lag())))
        .toList();
  }
}
