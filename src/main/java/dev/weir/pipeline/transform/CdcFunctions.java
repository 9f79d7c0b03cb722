package dev.weir.pipeline.transform;

import dev.weir.planner.UserFunction;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.InputGroup;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;
import org.jspecify.annotations.Nullable;

/** The functions of Flink CDC that Flink SQL lacks. Generated code calls them. */
public final class CdcFunctions {
  private static final String ZONE = "weir.local-time-zone";

  private CdcFunctions() {}

  static List<UserFunction> in(ZoneId zone) {
    return List.of(
        new UserFunction("DATE_ADD", DateAdd.class, Map.of(ZONE, zone.getId())),
        new UserFunction("DATE_FORMAT_TZ", DateFormatTz.class, Map.of()),
        new UserFunction("FROM_BASE64_BINARY", FromBase64Binary.class, Map.of()));
  }

  /** Overloads would not do: Flink casts one kind of timestamp to the other to call the first. */
  private static ZonedDateTime at(Object time, ZoneId zone) {
    if (time instanceof Instant instant) {
      return instant.atZone(zone);
    }
    String text = time.toString().replace(' ', 'T');
    return text.contains("T")
        ? LocalDateTime.parse(text).atZone(zone)
        : LocalDate.parse(text).atStartOfDay(zone);
  }

  /** The day some days later, as text. */
  public static final class DateAdd extends ScalarFunction {
    private static final long serialVersionUID = 1;
    private ZoneId zone = ZoneId.systemDefault();

    @Override
    public void open(FunctionContext context) {
      zone = ZoneId.of(context.getJobParameter(ZONE, zone.getId()));
    }

    public @Nullable String eval(
        @DataTypeHint(inputGroup = InputGroup.ANY) @Nullable Object time, @Nullable Long days) {
      return time == null || days == null
          ? null
          : at(time, zone).toLocalDate().plusDays(days).toString();
    }
  }

  /** A time as text, as the clocks of a zone show it. */
  public static final class DateFormatTz extends ScalarFunction {
    private static final long serialVersionUID = 1;
    private static final String USUAL = "yyyy-MM-dd HH:mm:ss";
    private static final int PATTERNS_KEPT = 100;
    private final Map<String, DateTimeFormatter> formatters = new HashMap<>();

    public @Nullable String eval(
        @DataTypeHint(inputGroup = InputGroup.ANY) @Nullable Object time, @Nullable String zone) {
      return eval(time, USUAL, zone);
    }

    public @Nullable String eval(
        @DataTypeHint(inputGroup = InputGroup.ANY) @Nullable Object time,
        @Nullable String pattern,
        @Nullable String zone) {
      return time == null || pattern == null || zone == null
          ? null
          : at(time, ZoneId.of(zone)).format(formatter(pattern));
    }

    private DateTimeFormatter formatter(String pattern) {
      if (formatters.size() > PATTERNS_KEPT) {
        formatters.clear();
      }
      return formatters.computeIfAbsent(
          pattern, text -> DateTimeFormatter.ofPattern(text, Locale.ENGLISH));
    }
  }

  /** The bytes that Base64 text stands for. */
  public static final class FromBase64Binary extends ScalarFunction {
    private static final long serialVersionUID = 1;

    public byte @Nullable [] eval(@Nullable String text) {
      return text == null ? null : Base64.getDecoder().decode(text);
    }
  }
}
