package dev.weir.pipeline.format.change;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * MySQL's types as Canal names them, and its encodings of their values.
 *
 * @param timestampZone the zone in which TIMESTAMP values are instants, or null to keep them local
 */
record MySqlTypes(boolean tinyint1AsBoolean, @Nullable ZoneId timestampZone) {
  private static final Pattern TYPE =
      Pattern.compile("\\s*(\\w*)[^(]*(?:\\(\\s*(\\d{1,9})\\s*(?:,\\s*(\\d{1,9})\\s*)?\\))?");
  private static final Pattern LABEL = Pattern.compile("'((?:[^']++|'')*+)'");
  private static final int MAX_FLOAT_BITS = 24;
  private static final int MAX_TIMESTAMP_PRECISION = 6;

  private static final StatedType BOOLEAN =
      new StatedType(
          "BOOLEAN",
          (message, value) ->
              switch (message.tape().text(value)) {
                case "1", "true" -> "true";
                case "0", "false" -> "false";
                default -> throw new IllegalArgumentException();
              });

  /** The type of a number in {@code sqlType}. */
  static StatedType ofJdbcCode(String code) {
    return switch (NumberUtils.toInt(code, Types.OTHER)) {
      case Types.BIT, Types.BOOLEAN -> BOOLEAN;
      case Types.TINYINT -> StatedType.plain("TINYINT");
      case Types.SMALLINT -> StatedType.plain("SMALLINT");
      case Types.INTEGER -> StatedType.plain("INT");
      case Types.BIGINT -> StatedType.plain("BIGINT");
      case Types.NUMERIC, Types.DECIMAL -> StatedType.plain("DECIMAL(38, 18)");
      case Types.FLOAT, Types.REAL -> StatedType.plain("FLOAT");
      case Types.DOUBLE -> StatedType.plain("DOUBLE");
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> bytes("BYTES");
      case Types.DATE -> StatedType.plain("DATE");
      case Types.TIME -> time(StatedType.MAX_TIME_PRECISION);
      case Types.TIMESTAMP -> timestamp(MAX_TIMESTAMP_PRECISION);
      default -> StatedType.TEXT;
    };
  }

  /** The type of a text in {@code mysqlType}, such as "int(10) unsigned". */
  StatedType named(String definition) {
    String lower = definition.toLowerCase(Locale.ROOT);
    Matcher parts = TYPE.matcher(lower);
    boolean unusedAlwaysTrue = parts.lookingAt();
    int size = NumberUtils.toInt(parts.group(2), -1);
    int scale = NumberUtils.toInt(parts.group(3), -1);
    boolean unsigned = lower.contains("unsigned") || lower.contains("zerofill");
    return switch (parts.group(1)) {
      case "bool", "boolean" -> tinyint1AsBoolean ? BOOLEAN : StatedType.plain("TINYINT");
      case "tinyint" ->
          size == 1 && !unsigned && tinyint1AsBoolean
              ? BOOLEAN
              : StatedType.plain(unsigned ? "SMALLINT" : "TINYINT");
      case "smallint" -> StatedType.plain(unsigned ? "INT" : "SMALLINT");
      case "mediumint", "year" -> StatedType.plain("INT");
      case "int", "integer" -> StatedType.plain(unsigned ? "BIGINT" : "INT");
      case "bigint" -> StatedType.plain(unsigned ? "DECIMAL(20, 0)" : "BIGINT");
      case "serial" -> StatedType.plain("DECIMAL(20, 0)");
      case "float" -> StatedType.plain(scale >= 0 || size > MAX_FLOAT_BITS ? "DOUBLE" : "FLOAT");
      case "real", "double" -> StatedType.plain("DOUBLE");
      case "decimal", "dec", "numeric", "fixed" ->
          StatedType.plain(StatedType.decimal(size < 0 ? 10 : size, Math.max(0, scale)));
      case "date" -> StatedType.plain("DATE");
      case "time" -> time(size);
      case "datetime" -> timestamp(size);
      case "timestamp" -> timestampZone == null ? timestamp(size) : instant(size, timestampZone);
      case "char", "varchar" -> StatedType.plain(sized(parts.group(1), size, "STRING"));
      case "binary", "varbinary" -> bytes(sized(parts.group(1), size, "BYTES"));
      case "tinyblob", "blob", "mediumblob", "longblob" -> bytes("BYTES");
      case "bit" -> size <= 1 ? BOOLEAN : bits(Math.min(size, Long.SIZE));
      case "enum" -> enumeration(labels(definition));
      case "set" -> set(labels(definition));
      default -> StatedType.TEXT;
    };
  }

  private static String sized(String name, int size, String unbounded) {
    return size < 1 ? unbounded : name.toUpperCase(Locale.ROOT) + "(" + size + ")";
  }

  private static StatedType time(int size) {
    return StatedType.plain("TIME(" + Math.min(digits(size), StatedType.MAX_TIME_PRECISION) + ")");
  }

  private static StatedType timestamp(int size) {
    return StatedType.plain("TIMESTAMP(" + digits(size) + ")");
  }

  /** A local time that the zone skips or repeats names no one instant. */
  private static StatedType instant(int size, ZoneId zone) {
    return StatedType.encoded(
        "TIMESTAMP_LTZ(" + digits(size) + ")",
        text -> {
          LocalDateTime local = LocalDateTime.parse(text.replace(' ', 'T'));
          List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
          if (offsets.size() != 1) {
            throw new DateTimeException(text);
          }
          return local.toInstant(offsets.get(0)).toString();
        });
  }

  private static int digits(int size) {
    return Math.max(0, Math.min(size, MAX_TIMESTAMP_PRECISION));
  }

  /** Canal writes each byte as the character of that number. */
  private static StatedType bytes(String sql) {
    return StatedType.encoded(
        sql,
        text -> {
          if (text.chars().anyMatch(c -> c > 0xff)) {
            throw new IllegalArgumentException();
          }
          return Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.ISO_8859_1));
        });
  }

  /** Canal writes the bits as a number; they are stored with the highest byte first. */
  private static StatedType bits(int count) {
    return StatedType.encoded(
        "BYTES",
        text -> {
          byte[] all = ByteBuffer.allocate(Long.BYTES).putLong(mask(text, count)).array();
          int length = (count + Byte.SIZE - 1) / Byte.SIZE;
          return Base64.getEncoder()
              .encodeToString(Arrays.copyOfRange(all, Long.BYTES - length, Long.BYTES));
        });
  }

  private static List<String> labels(String definition) {
    return LABEL
        .matcher(definition)
        .results()
        .map(label -> label.group(1).replace("''", "'"))
        .toList();
  }

  /** A value is a position from one; zero is MySQL's empty value. Some producers send the label. */
  private static StatedType enumeration(List<String> labels) {
    return StatedType.encoded(
        "STRING",
        text -> {
          if (labels.isEmpty() || !NumberUtils.isDigits(text)) {
            return text;
          }
          int position = Integer.parseInt(text);
          if (position > labels.size()) {
            throw new IllegalArgumentException();
          }
          return position == 0 ? "" : labels.get(position - 1);
        });
  }

  private static StatedType set(List<String> labels) {
    return StatedType.encoded(
        "STRING",
        text ->
            labels.isEmpty() || !text.matches("-?\\d+")
                ? text
                : BitSet.valueOf(new long[] {mask(text, labels.size())}).stream()
                    .mapToObj(labels::get)
                    .collect(Collectors.joining(",")));
  }

  private static long mask(String text, int bits) {
    long mask = text.startsWith("-") ? Long.parseLong(text) : Long.parseUnsignedLong(text);
    if (bits < Long.SIZE && mask >>> bits != 0) {
      throw new IllegalArgumentException();
    }
    return mask;
  }
}
