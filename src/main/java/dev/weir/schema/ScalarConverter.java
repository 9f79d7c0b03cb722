package dev.weir.schema;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.weir.problem.ProblemException;
import dev.weir.schema.json.JsonKind;
import dev.weir.schema.json.JsonTape;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.LocalTime;
import java.util.Base64;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.data.binary.BinaryStringData;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** Converts to a type without children. Nothing is ever rounded, cut or guessed. */
final class ScalarConverter implements Converter {
  private static final int NANOS_PER_MILLI = 1_000_000;
  private static final Set<LogicalTypeFamily> READABLE =
      EnumSet.of(
          LogicalTypeFamily.CHARACTER_STRING,
          LogicalTypeFamily.BINARY_STRING,
          LogicalTypeFamily.NUMERIC,
          LogicalTypeFamily.DATETIME);

  private final Cursor cursor;
  private final JsonTape tape;
  private final LogicalType type;
  private final Observer observer;
  private final boolean declared;
  private final boolean isText;

  /** A field that has only been null is STRING for want of a type; as text, 9 would exceed 10. */
  private final boolean untyped;

  private final int maxLength;

  /** The smallest step that a time of this type can take, in nanoseconds. */
  private final int tick;

  ScalarConverter(Cursor cursor, LogicalType type, Observer observer, boolean declared) {
    if (!type.is(LogicalTypeRoot.BOOLEAN) && READABLE.stream().noneMatch(type::is)) {
      throw new ProblemException("A JSON field cannot be read as " + type + ".");
    }
    this.cursor = cursor;
    this.tape = cursor.tape;
    this.type = type;
    this.observer = observer;
    this.declared = declared;
    this.isText = type.is(LogicalTypeFamily.CHARACTER_STRING);
    this.untyped = !declared && !cursor.allText && !observer.facts().hasValues();
    this.maxLength =
        isText || type.is(LogicalTypeFamily.BINARY_STRING) ? LogicalTypeChecks.getLength(type) : 0;
    this.tick =
        type.isAnyOf(LogicalTypeFamily.TIMESTAMP, LogicalTypeFamily.TIME)
            ? (int) Math.pow(10, 9 - LogicalTypeChecks.getPrecision(type))
            : 1;
  }

  @Override
  public Object convert(int token) {
    JsonKind kind = tape.kind(token);
    if (isText) {
      // Looking inside what is kept as JSON text would only cost time.
      if (cursor.nestingMatters
          || !kind.isContainer()
          || !observer.has(kind == JsonKind.OBJECT ? Trait.OBJECT : Trait.ARRAY)) {
        observer.observe(token);
      }
      if (untyped && kind == JsonKind.NUMBER) {
        return MISFIT;
      }
      byte[] utf8 = tape.utf8(token);
      BinaryStringData text = BinaryStringData.fromBytes(utf8);
      return utf8.length <= maxLength || text.numChars() <= maxLength ? text : MISFIT;
    } else if (kind.isContainer()) {
      observer.observe(token);
      return MISFIT;
    }
    int traits = observer.observeScalar(token);
    Object value = fromScalar(token, traits);
    // Such as a timestamp past the year 9999. Where a newer schema has changed the type, that will
    // do.
    if (value == MISFIT && observer.isTold() && observer.facts().type().equals(type.copy(true))) {
      observer.overrule(token);
    }
    return value;
  }

  private Object fromScalar(int token, int traits) {
    if (!tape.kind(token).isString()) {
      boolean inexact = type.is(LogicalTypeRoot.DOUBLE) && Trait.BEYOND_DOUBLE.in(traits);
      return inexact ? MISFIT : fromBare(tape, token, cursor.number);
    } else if (Trait.TEXT.in(traits)) {
      return declared || spellsStatedType() ? fromDeclaredText(token) : MISFIT;
    }
    return fromTime(cursor.time);
  }

  private boolean spellsStatedType() {
    return observer.isTold()
        && !observer.has(Trait.TEXT)
        && type.isAnyOf(LogicalTypeRoot.VARBINARY, LogicalTypeRoot.TIME_WITHOUT_TIME_ZONE);
  }

  private Object fromBare(JsonTape source, int token, NumberReader number) {
    return switch (source.kind(token)) {
      case NUMBER -> fromNumber(number);
      case TRUE, FALSE ->
          type.is(LogicalTypeRoot.BOOLEAN)
              ? (Object) (source.kind(token) == JsonKind.TRUE)
              : MISFIT;
      case NON_FINITE ->
          switch (type.getTypeRoot()) {
            case DOUBLE -> Double.valueOf(source.text(token));
            case FLOAT -> Float.valueOf(source.text(token));
            default -> MISFIT;
          };
      default -> MISFIT;
    };
  }

  private Object fromNumber(NumberReader number) {
    LogicalTypeRoot root = type.getTypeRoot();
    if (root == LogicalTypeRoot.BIGINT && number.traits == Trait.INTEGER.bit()) {
      return number.longValue();
    } else if (root == LogicalTypeRoot.DOUBLE) {
      // The observer has just asked the same, and would have noted a no.
      boolean exact = !observer.has(Trait.BEYOND_DOUBLE) || number.fitsDouble();
      return exact ? (Object) number.doubleValue() : MISFIT;
    } else if (root == LogicalTypeRoot.FLOAT
        && number.hasDecimal()
        && number.decimal().signum() == 0) {
      // A decimal has no negative zero.
      return (float) number.doubleValue();
    }
    return number.hasDecimal() ? fromDecimal(number.decimal()) : MISFIT;
  }

  private Object fromDecimal(BigDecimal value) {
    try {
      return switch (type.getTypeRoot()) {
        case TINYINT -> value.byteValueExact();
        case SMALLINT -> value.shortValueExact();
        case INTEGER -> value.intValueExact();
        case BIGINT -> value.longValueExact();
        case FLOAT -> fitsFloat(value) ? (Object) value.floatValue() : MISFIT;
        case DOUBLE ->
            NumberReader.printsAs(value.doubleValue(), value)
                ? (Object) value.doubleValue()
                : MISFIT;
        case DECIMAL -> {
          DecimalType decimal = (DecimalType) type;
          DecimalData data =
              DecimalData.fromBigDecimal(
                  value.setScale(decimal.getScale()), decimal.getPrecision(), decimal.getScale());
          yield Objects.requireNonNullElse(data, MISFIT);
        }
        default -> MISFIT;
      };
    } catch (ArithmeticException wouldLoseDigits) {
      return MISFIT;
    }
  }

  /** Producers print a float either as itself or widened to a double. */
  private static boolean fitsFloat(BigDecimal exact) {
    float value = exact.floatValue();
    return NumberReader.printsAs(value, exact)
        || (Float.isFinite(value)
            && new BigDecimal(NumberOutput.toString(value, true)).compareTo(exact) == 0);
  }

  private Object fromTime(TimeReader time) {
    boolean instant = Trait.INSTANT.in(time.traits);
    return switch (type.getTypeRoot()) {
      case DATE -> Trait.DATE.in(time.traits) ? (Object) time.epochDay() : MISFIT;
      case TIMESTAMP_WITHOUT_TIME_ZONE -> instant ? MISFIT : timestamp(time);
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> instant ? timestamp(time) : MISFIT;
      default -> MISFIT;
    };
  }

  private Object timestamp(TimeReader time) {
    return time.nano % tick != 0
        ? MISFIT
        : TimestampData.fromEpochMillis(
            time.epochSecond * 1000 + time.nano / NANOS_PER_MILLI, time.nano % NANOS_PER_MILLI);
  }

  /** Only the user's word lets a string stand for a number, a boolean, a time of day or bytes. */
  private Object fromDeclaredText(int token) {
    try {
      if (type.is(LogicalTypeFamily.BINARY_STRING)) {
        byte[] bytes = Base64.getDecoder().decode(tape.utf8(token));
        return bytes.length <= maxLength ? bytes : MISFIT;
      } else if (type.is(LogicalTypeRoot.TIME_WITHOUT_TIME_ZONE)) {
        long nanos = LocalTime.parse(tape.text(token)).toNanoOfDay();
        // Flink holds a time of day in milliseconds, whatever its declared precision.
        return nanos % Math.max(tick, NANOS_PER_MILLI) == 0
            ? (Object) (int) (nanos / NANOS_PER_MILLI)
            : MISFIT;
      } else if (type.is(LogicalTypeFamily.NUMERIC)
          && tape.end(token) - tape.start(token) <= NumberReader.MAX_DIGITS) {
        BigDecimal value = new BigDecimal(tape.text(token));
        return Math.abs((long) value.scale()) <= NumberReader.MAX_DIGITS
            ? fromDecimal(value)
            : MISFIT;
      }
    } catch (IllegalArgumentException | DateTimeException notThatType) {
      // It may still be a quoted NaN or Infinity.
    }
    JsonTape inner = new JsonTape();
    boolean word =
        inner.parse(ByteBuffer.wrap(tape.utf8(token)))
            && inner.kind(JsonTape.ROOT) != JsonKind.NUMBER;
    return word ? fromBare(inner, JsonTape.ROOT, cursor.number) : MISFIT;
  }
}
