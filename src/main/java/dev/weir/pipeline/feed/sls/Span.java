package dev.weir.pipeline.feed.sls;

import dev.weir.connector.OptionCheck;
import dev.weir.pipeline.feed.sls.SlsOptions.Startup;
import dev.weir.problem.ProblemException;
import java.io.Serializable;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.jspecify.annotations.Nullable;

/** Where reading starts and stops. The times are those at which the service received a log. */
record Span(Startup startup, @Nullable Instant start, @Nullable Instant stop)
    implements Serializable {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss").withResolverStyle(ResolverStyle.STRICT);

  static Span of(Configuration options) {
    Startup startup = options.get(SlsOptions.STARTUP);
    ZoneId zone = OptionCheck.zone(options, SlsOptions.TIME_ZONE).orElse(ZoneId.systemDefault());
    Instant start = time(options, SlsOptions.START_TIME, zone);
    Instant stop = time(options, SlsOptions.STOP_TIME, zone);
    if (start != null && startup != Startup.TIMESTAMP) {
      throw new ProblemException(
          "Option 'startTime' has no effect with startupMode "
              + startup
              + ". Remove one of the two.");
    }
    if (start != null && stop != null && !start.isBefore(stop)) {
      throw new ProblemException("Option 'stopTime' must come after startTime.");
    }
    return new Span(startup, start, stop);
  }

  private static @Nullable Instant time(
      Configuration options, ConfigOption<String> option, ZoneId zone) {
    String text = options.get(option);
    try {
      return text == null ? null : LocalDateTime.parse(text.strip(), TIME).atZone(zone).toInstant();
    } catch (DateTimeException e) {
      throw new ProblemException(
          "Option '%s' must be a time such as 2025-01-31 08:00:00, not '%s'."
              .formatted(option.key(), text),
          e);
    }
  }
}
