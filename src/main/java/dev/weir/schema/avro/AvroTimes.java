package dev.weir.schema.avro;

import dev.weir.schema.codec.Typed;
import dev.weir.schema.json.JsonKind;
import dev.weir.schema.json.JsonOutput;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalTime;
import org.apache.commons.lang3.StringUtils;

/** Avro's times, which are counts of a unit, as ISO 8601 and back. */
final class AvroTimes {
  private static final long NANOS_PER_SECOND = 1_000_000_000;
  private static final long SECONDS_PER_DAY = 86_400;

  private AvroTimes() {}

  static void write(AvroType type, long count, JsonOutput out) {
    long perSecond = (long) Math.pow(10, type.scale);
    long seconds = Math.floorDiv(count, perSecond);
    long nanos = Math.floorMod(count, perSecond) * (NANOS_PER_SECOND / perSecond);
    String instant = Instant.ofEpochSecond(seconds, nanos).toString();
    if (type.kind == AvroKind.INSTANT) {
      out.string(instant);
    } else if (type.kind == AvroKind.LOCAL_TIMESTAMP) {
      out.string(StringUtils.chop(instant));
    } else if (seconds >= 0 && seconds < SECONDS_PER_DAY) {
      out.string(StringUtils.substringBetween(instant, "T", "Z"));
    } else {
      // No time of day is that far from midnight.
      out.number(count);
    }
  }

  /** A bare number is the count itself. */
  static long read(AvroType type, Typed value) {
    if (value.kind() == JsonKind.NUMBER) {
      return value.integer(
          type.kind == AvroKind.TIME && type.scale == 3 ? Integer.SIZE : Long.SIZE, true);
    }
    Instant time =
        type.kind == AvroKind.TIME
            ? value.convert(
                "a time such as 12:00:00",
                () -> Instant.EPOCH.plusNanos(LocalTime.parse(value.string()).toNanoOfDay()))
            : value.time(type.kind == AvroKind.INSTANT);
    BigDecimal seconds =
        BigDecimal.valueOf(time.getEpochSecond()).add(BigDecimal.valueOf(time.getNano(), 9));
    return value.convert(
        "a time that " + type.schema.getLogicalType().getName() + " holds",
        () -> seconds.movePointRight(type.scale).longValueExact());
  }
}
