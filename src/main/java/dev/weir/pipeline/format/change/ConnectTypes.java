package dev.weir.pipeline.format.change;

import dev.weir.pipeline.format.json.Document;
import dev.weir.pipeline.table.DirtyException;
import dev.weir.schema.json.JsonKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.flink.table.types.logical.DecimalType;

/** The types of Kafka Connect's schemas, with the logical types that Debezium adds. */
final class ConnectTypes {
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  /** PostgreSQL's greatest scale; a larger one would only make a huge text. */
  private static final int MAX_SCALE = 16_383;

  private static final DateTimeFormatter TIMESTAMP =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .appendLiteral(' ')
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .toFormatter(Locale.ROOT);

  private ConnectTypes() {}

  static Map<String, StatedType> fieldsOf(Document message, int struct) {
    Map<String, StatedType> fields = new LinkedHashMap<>();
    for (int field : message.items(message.member(struct, "fields"))) {
      fields.put(message.text(field, "field"), of(message, field));
    }
    return fields;
  }

  private static StatedType of(Document message, int field) {
    return switch (message.text(field, "name")) {
      case "io.debezium.time.Date", "org.apache.kafka.connect.data.Date" ->
          StatedType.encoded("DATE", days -> LocalDate.ofEpochDay(Long.parseLong(days)).toString());
      case "io.debezium.time.Time", "org.apache.kafka.connect.data.Time" -> time(1_000_000);
      case "io.debezium.time.MicroTime" -> time(1_000);
      case "io.debezium.time.NanoTime" -> time(1);
      case "io.debezium.time.Timestamp", "org.apache.kafka.connect.data.Timestamp" -> timestamp(3);
      case "io.debezium.time.MicroTimestamp" -> timestamp(6);
      case "io.debezium.time.NanoTimestamp" -> timestamp(9);
      case "io.debezium.time.ZonedTimestamp" -> StatedType.plain("TIMESTAMP_LTZ(6)");
      case "org.apache.kafka.connect.data.Decimal" ->
          decimal(message, message.member(field, "parameters"));
      case "io.debezium.data.VariableScaleDecimal" ->
          new StatedType(
              null,
              (row, value) ->
                  unscaled(row.text(value, "value"), Integer.parseInt(row.text(value, "scale"))));
      default -> StatedType.plain(physical(message.text(field, "type")));
    };
  }

  private static String physical(String type) {
    return switch (type) {
      case "int8" -> "TINYINT";
      case "int16" -> "SMALLINT";
      case "int32" -> "INT";
      case "int64" -> "BIGINT";
      case "float", "float32" -> "FLOAT";
      case "double", "float64" -> "DOUBLE";
      case "boolean" -> "BOOLEAN";
      case "bytes" -> "BYTES";
      default -> "STRING";
    };
  }

  private static StatedType time(long nanosPerUnit) {
    return StatedType.encoded(
        "TIME(" + StatedType.MAX_TIME_PRECISION + ")",
        units -> clock(Duration.ofNanos(nanosPerUnit).multipliedBy(Long.parseLong(units))));
  }

  /** MySQL's TIME is a span, which may be negative or longer than a day. */
  private static String clock(Duration span) {
    Duration length = span.abs();
    String inDay = DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.MIDNIGHT.plus(length));
    return String.format(
        Locale.ROOT,
        "%s%02d%s",
        span.isNegative() ? "-" : "",
        length.toHours(),
        inDay.substring(2));
  }

  private static StatedType timestamp(int precision) {
    long perSecond = (long) Math.pow(10, precision);
    return StatedType.encoded(
        "TIMESTAMP(" + precision + ")",
        text -> {
          long units = Long.parseLong(text);
          int nanos = (int) (Math.floorMod(units, perSecond) * (NANOS_PER_SECOND / perSecond));
          return TIMESTAMP.format(
              LocalDateTime.ofEpochSecond(Math.floorDiv(units, perSecond), nanos, ZoneOffset.UTC));
        });
  }

  private static StatedType decimal(Document message, int parameters) {
    String scaleText = message.text(parameters, "scale");
    if (!scaleText.matches("-?\\d{1,5}")) {
      throw new DirtyException("has a Decimal with no scale in its schema");
    }
    int scale = Integer.parseInt(scaleText);
    int precision =
        NumberUtils.toInt(
            message.text(parameters, "connect.decimal.precision"), DecimalType.MAX_PRECISION);
    return new StatedType(
        scale < 0 ? StatedType.decimal(precision - scale, 0) : StatedType.decimal(precision, scale),
        (row, value) -> {
          String text = row.tape().text(value);
          return row.is(value, JsonKind.NUMBER) ? text : unscaled(text, scale);
        });
  }

  private static String unscaled(String base64, int scale) {
    if (Math.abs((long) scale) > MAX_SCALE) {
      throw new ArithmeticException("scale");
    }
    return new BigDecimal(new BigInteger(Base64.getDecoder().decode(base64)), scale)
        .toPlainString();
  }
}
