package dev.weir.pipeline.format.change;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.weir.pipeline.format.json.Document;
import java.util.function.UnaryOperator;
import org.apache.flink.table.types.logical.DecimalType;
import org.jspecify.annotations.Nullable;

/**
 * A field's type as a database states it.
 *
 * @param sql the SQL type, or null to infer one from the values
 * @param respelling null where the values are plain JSON as they are
 */
record StatedType(@Nullable String sql, @Nullable Respelling respelling) {
  static final StatedType TEXT = plain("STRING");

  /** Flink keeps a time of day in milliseconds. */
  static final int MAX_TIME_PRECISION = 3;

  /** Turns a dialect's encoding of a value into plain JSON. */
  interface Respelling {
    /** Throws IllegalArgumentException, ArithmeticException or DateTimeException for a bad one. */
    String json(Document message, int value);
  }

  static StatedType plain(String sql) {
    return new StatedType(sql, null);
  }

  /** A type whose values are encoded in a scalar, and read as the text that the function gives. */
  static StatedType encoded(String sql, UnaryOperator<String> decoding) {
    return new StatedType(
        sql, (message, value) -> quoted(decoding.apply(message.tape().text(value))));
  }

  /** DECIMAL, or STRING for more digits than that holds. */
  static String decimal(int precision, int scale) {
    int digits = Math.max(precision, scale);
    return digits > DecimalType.MAX_PRECISION || digits < 1 || scale < 0
        ? "STRING"
        : "DECIMAL(" + digits + ", " + scale + ")";
  }

  static String quoted(String text) {
    return '"' + String.valueOf(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }
}
