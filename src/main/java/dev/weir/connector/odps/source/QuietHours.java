package dev.weir.connector.odps.source;

import dev.weir.problem.ProblemException;
import java.io.Serializable;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;

/** The times in which a lookup table is not reloaded. Each includes its start and not its end. */
public record QuietHours(List<Window> windows, ZoneId zone) implements Serializable {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("[uuuu-MM-dd ]HH:mm").withResolverStyle(ResolverStyle.STRICT);

  /** Whether a wall clock's time lies in it. */
  interface Window extends Predicate<LocalDateTime>, Serializable {}

  /** Such as {@code 14:00 -> 15:00, 2025-01-31 23:00 -> 2025-02-01 01:00}. */
  public static QuietHours parse(String text, ZoneId zone) {
    List<Window> windows = new ArrayList<>();
    for (String window : StringUtils.split(text.strip(), ',')) {
      String[] ends = window.strip().split("\\s*->\\s*", 2);
      try {
        windows.add(window(time(ends[0]), time(ends.length == 2 ? ends[1] : "")));
      } catch (DateTimeException e) {
        throw new ProblemException(
            "Option 'cacheReloadTimeBlackList' takes times such as '14:00 -> 15:00' or '2025-01-31 23:00 -> 2025-02-01 01:00', not '"
                + window.strip()
                + "'.",
            e);
      }
    }
    return new QuietHours(windows, zone);
  }

  private static TemporalAccessor time(String text) {
    return TIME.parseBest(text, LocalDateTime::from, LocalTime::from);
  }

  private static Window window(TemporalAccessor start, TemporalAccessor end) {
    if (start instanceof LocalTime from && end instanceof LocalTime to) {
      return now -> {
        boolean begun = !now.toLocalTime().isBefore(from);
        boolean unfinished = now.toLocalTime().isBefore(to);
        return from.isAfter(to) ? begun || unfinished : begun && unfinished;
      };
    }
    LocalDateTime from = LocalDateTime.from(start);
    LocalDateTime to = LocalDateTime.from(end);
    return now -> !now.isBefore(from) && now.isBefore(to);
  }

  boolean include(Instant time) {
    return windows.stream().anyMatch(window -> window.test(LocalDateTime.ofInstant(time, zone)));
  }
}
