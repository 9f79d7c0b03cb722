package dev.weir.pipeline.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.DateType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.DoubleType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.TimestampType;
import org.apache.flink.table.types.logical.VarBinaryType;
import org.apache.flink.table.types.logical.VarCharType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/**
 * Which types hold which. A lake casts old files as it reads them and nobody knows what they hold,
 * so a column only ever gets a type that holds every value of its old one.
 */
final class Widening {
  static final int BIGINT_DIGITS = 19;

  private static final List<LogicalTypeRoot> INTEGERS =
      List.of(
          LogicalTypeRoot.TINYINT,
          LogicalTypeRoot.SMALLINT,
          LogicalTypeRoot.INTEGER,
          LogicalTypeRoot.BIGINT);
  private static final List<Integer> INTEGER_DIGITS = List.of(3, 5, 10, BIGINT_DIGITS);

  private Widening() {}

  /** Whether every value of the narrow type is one of the wide. Nullability plays no part. */
  static boolean holds(LogicalType wide, LogicalType narrow) {
    return common(wide, narrow).filter(type -> same(type, wide)).isPresent();
  }

  static boolean same(LogicalType a, LogicalType b) {
    return a.copy(true).equals(b.copy(true));
  }

  static boolean isText(LogicalType type) {
    return type.is(LogicalTypeFamily.CHARACTER_STRING);
  }

  static boolean isBytes(LogicalType type) {
    return type.is(LogicalTypeFamily.BINARY_STRING);
  }

  static boolean isNested(LogicalType type) {
    return type.is(LogicalTypeFamily.CONSTRUCTED);
  }

  /** The narrowest type that holds the values of both, and that the stored one can be read as. */
  static Optional<LogicalType> common(LogicalType stored, LogicalType incoming) {
    if (same(stored, incoming)) {
      return Optional.of(stored);
    } else if (isNested(stored)) {
      return nested(stored, incoming);
    } else if (isBytes(stored) || isBytes(incoming)) {
      return isBytes(stored) && isBytes(incoming)
          ? Optional.of(longer(stored, incoming))
          : Optional.empty();
    } else if (isText(stored) && isText(incoming)) {
      return Optional.of(longer(stored, incoming));
    }
    return numbers(stored, incoming)
        .or(() -> times(stored, incoming))
        .or(() -> Optional.of(VarCharType.STRING_TYPE));
  }

  private static LogicalType longer(LogicalType stored, LogicalType incoming) {
    int length = LogicalTypeChecks.getLength(incoming);
    if (length <= LogicalTypeChecks.getLength(stored)) {
      return stored;
    } else if (stored.getTypeRoot() == incoming.getTypeRoot()) {
      return incoming;
    }
    return isText(stored) ? new VarCharType(length) : new VarBinaryType(length);
  }

  private static Optional<LogicalType> numbers(LogicalType a, LogicalType b) {
    if (!a.is(LogicalTypeFamily.NUMERIC) || !b.is(LogicalTypeFamily.NUMERIC)) {
      return Optional.empty();
    } else if (a.is(LogicalTypeFamily.APPROXIMATE_NUMERIC)
        || b.is(LogicalTypeFamily.APPROXIMATE_NUMERIC)) {
      return fitsDouble(a) && fitsDouble(b) ? Optional.of(new DoubleType()) : Optional.empty();
    } else if (INTEGERS.contains(a.getTypeRoot()) && INTEGERS.contains(b.getTypeRoot())) {
      return Optional.of(integerDigits(a) >= integerDigits(b) ? a : b);
    }
    int scale = Math.max(LogicalTypeChecks.getScale(a), LogicalTypeChecks.getScale(b));
    return decimal(Math.max(integerDigits(a), integerDigits(b)), scale);
  }

  static Optional<LogicalType> decimal(int integerDigits, int scale) {
    return integerDigits + scale <= DecimalType.MAX_PRECISION
        ? Optional.of(new DecimalType(integerDigits + scale, scale))
        : Optional.empty();
  }

  private static boolean fitsDouble(LogicalType type) {
    return !type.isAnyOf(LogicalTypeRoot.BIGINT, LogicalTypeRoot.DECIMAL);
  }

  private static int integerDigits(LogicalType type) {
    return type instanceof DecimalType decimal
        ? decimal.getPrecision() - decimal.getScale()
        : INTEGER_DIGITS.get(INTEGERS.indexOf(type.getTypeRoot()));
  }

  /** A local time and an instant share no type: only a guessed zone could turn one to the other. */
  private static Optional<LogicalType> times(LogicalType a, LogicalType b) {
    if (a.is(LogicalTypeFamily.DATETIME) && a.getTypeRoot() == b.getTypeRoot()) {
      return Optional.of(
          LogicalTypeChecks.getPrecision(a) >= LogicalTypeChecks.getPrecision(b) ? a : b);
    } else if (a instanceof DateType && b instanceof TimestampType) {
      return Optional.of(b);
    }
    return a instanceof TimestampType && b instanceof DateType ? Optional.of(a) : Optional.empty();
  }

  private static Optional<LogicalType> nested(LogicalType stored, LogicalType incoming) {
    if (stored instanceof ArrayType a && incoming instanceof ArrayType b) {
      return common(a.getElementType(), b.getElementType()).map(ArrayType::new);
    } else if (stored instanceof MapType a && incoming instanceof MapType b) {
      return common(a.getValueType(), b.getValueType())
          .filter(values -> holds(a.getKeyType(), b.getKeyType()))
          .map(values -> new MapType(a.getKeyType(), values));
    } else if (stored instanceof RowType a && incoming instanceof RowType b) {
      List<RowType.RowField> fields = new ArrayList<>(a.getFields());
      for (RowType.RowField field : b.getFields()) {
        int at = a.getFieldIndex(field.getName());
        Optional<LogicalType> type =
            at < 0
                ? Optional.of(field.getType().copy(true))
                : common(a.getTypeAt(at), field.getType());
        if (type.isEmpty()) {
          return Optional.empty();
        } else if (at < 0) {
          fields.add(new RowType.RowField(field.getName(), type.get()));
        } else if (!same(type.get(), a.getTypeAt(at))) {
          fields.set(at, new RowType.RowField(field.getName(), type.get().copy(true)));
        }
      }
      return Optional.of(new RowType(fields));
    }
    return Optional.empty();
  }
}
