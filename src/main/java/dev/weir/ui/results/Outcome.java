package dev.weir.ui.results;

import dev.weir.result.ScanProgress;
import dev.weir.ui.support.Texts;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Where one statement of a run stands.
 *
 * @param index its place in the run, from 0
 * @param failure the message, if it failed
 */
record Outcome(
    int index,
    String sql,
    Phase phase,
    Duration elapsed,
    @Nullable ScanProgress progress,
    List<String> notices,
    @Nullable Result result,
    String failure) {

  private static final Pattern EXPLAIN = Pattern.compile("(?i)EXPLAIN\\b");
  private static final int SUMMARY_CHARS = 300;

  enum Phase {
    RUNNING,
    FINISHED,
    CANCELLED,
    FAILED
  }

  boolean isPlan() {
    return result != null && EXPLAIN.matcher(sql).lookingAt();
  }

  /** Whether it has more to show than a line in the log. */
  boolean standsOut() {
    return result != null || phase == Phase.FAILED;
  }

  /** The statement as one short line. */
  String summary() {
    return StringUtils.normalizeSpace(StringUtils.abbreviate(sql, "…", SUMMARY_CHARS));
  }

  String time() {
    Texts texts = Texts.of(Outcome.class);
    return elapsed.toMinutes() == 0
        ? texts.get("time.seconds", elapsed.toMillis() / 1000.0)
        : texts.get("time.minutes", elapsed.toMinutes(), elapsed.toSecondsPart());
  }
}
