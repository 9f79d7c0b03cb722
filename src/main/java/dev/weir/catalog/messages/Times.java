package dev.weir.catalog.messages;

import dev.weir.problem.ProblemException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a time as people type or paste one. */
public final class Times {
  /** From 1973 to 2286; fewer digits might be a date such as 20250301. */
  private static final Pattern EPOCH_SECONDS = Pattern.compile("\\d{9,10}");

  private static final Pattern EPOCH_MILLIS = Pattern.compile("\\d{11,15}");
  private static final Pattern TIME_OF_DAY = Pattern.compile("\\d:\\d\\d(:\\d\\d)?(\\.)?");
  private static final DateTimeFormatter FORMAT =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .optionalStart()
          .appendPattern("['T'][' ']")
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .appendPattern("[' '][XXX]")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private Times() {}

  /** The last millisecond of the day, minute or second that the text names. */
  public static long parseEnd(String typed, ZoneId zone) {
    long start = parse(typed, zone);
    Matcher time = TIME_OF_DAY.matcher(typed);
    if (time.find()) {
      return start + (time.group(1) == null ? 59_999 : time.group(2) == null ? 999 : 0);
    } else if (EPOCH_SECONDS.matcher(typed.strip()).matches()) {
      return start + 999;
    }
    return EPOCH_MILLIS.matcher(typed.strip()).matches()
        ? start
        : Instant.ofEpochMilli(start).atZone(zone).plusDays(1).toInstant().toEpochMilli() - 1;
  }

  /** Milliseconds since 1970. The zone counts only if the text has no offset. */
  public static long parse(String typed, ZoneId zone) {
    String text = typed.strip();
    if (EPOCH_MILLIS.matcher(text).matches()) {
      return Long.parseLong(text);
    } else if (EPOCH_SECONDS.matcher(text).matches()) {
      return Long.parseLong(text) * 1000;
    }
    try {
      TemporalAccessor parsed = FORMAT.parse(text);
      LocalTime time = parsed.query(TemporalQueries.localTime());
      ZoneId offset = parsed.query(TemporalQueries.offset());
      return LocalDate.from(parsed)
          .atTime(time == null ? LocalTime.MIDNIGHT : time)
          .atZone(offset == null ? zone : offset)
          .toInstant()
          .toEpochMilli();
    } catch (DateTimeException | ArithmeticException e) {
      throw new ProblemException(
          "'%s' is not a time. Write one such as 2025-03-01 14:30, or seconds or milliseconds since 1970."
              .formatted(text),
          e);
    }
  }
}
