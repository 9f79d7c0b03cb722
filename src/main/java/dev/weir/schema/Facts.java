package dev.weir.schema;

import java.io.Serializable;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.BooleanType;
import org.apache.flink.table.types.logical.DateType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.DoubleType;
import org.apache.flink.table.types.logical.FloatType;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.LocalZonedTimestampType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.TimeType;
import org.apache.flink.table.types.logical.TimestampType;
import org.apache.flink.table.types.logical.VarBinaryType;
import org.apache.flink.table.types.logical.VarCharType;

/**
 * What decides a field's type. Facts merge in any order to the same result, and the type they give
 * holds every value that they were gathered from.
 *
 * @param integerDigits most digits before a number's point
 * @param scale most digits after it
 * @param timePrecision most digits in a fraction of a second
 */
public record Facts(Set<Trait> traits, int integerDigits, int scale, int timePrecision)
    implements Serializable {
  static final Facts NONE = new Facts(Set.of(), 0, 0, 0);

  private static final Set<Trait> NUMBERS =
      EnumSet.of(
          Trait.INTEGER,
          Trait.FRACTION,
          Trait.NON_FINITE,
          Trait.INT32,
          Trait.FLOAT32,
          Trait.DECIMAL);
  private static final Set<Trait> LOCAL_TIMES = EnumSet.of(Trait.DATE, Trait.TIMESTAMP);
  private static final Set<Trait> STRINGS =
      EnumSet.of(Trait.TEXT, Trait.DATE, Trait.TIMESTAMP, Trait.INSTANT, Trait.BYTES, Trait.TIME);
  private static final Set<Trait> VALUES =
      EnumSet.of(
          Trait.BOOLEAN,
          Trait.INTEGER,
          Trait.FRACTION,
          Trait.NON_FINITE,
          Trait.TEXT,
          Trait.DATE,
          Trait.TIMESTAMP,
          Trait.INSTANT,
          Trait.OBJECT,
          Trait.ARRAY,
          Trait.INT32,
          Trait.FLOAT32,
          Trait.DECIMAL,
          Trait.BYTES,
          Trait.TIME);

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /** Whether anything but null was met. */
  public boolean hasValues() {
    return !Collections.disjoint(traits, VALUES);
  }

  /** Whether there were values, and all of this one kind. */
  public boolean only(Trait kind) {
    return only(Set.of(kind));
  }

  private boolean only(Set<Trait> kinds) {
    return hasValues() && traits.stream().filter(VALUES::contains).allMatch(kinds::contains);
  }

  /** Whether two different values, such as 1 and "1", could read as the same text. */
  boolean mixesQuotedAndBare() {
    return !Collections.disjoint(traits, STRINGS) && !only(STRINGS);
  }

  Facts merge(Facts other) {
    return new Facts(
        Trait.of(Trait.bits(traits) | Trait.bits(other.traits)),
        Math.max(integerDigits, other.integerDigits),
        Math.max(scale, other.scale),
        Math.max(timePrecision, other.timePrecision));
  }

  Facts with(Trait trait) {
    return new Facts(
        Trait.of(Trait.bits(traits) | trait.bit()), integerDigits, scale, timePrecision);
  }

  Facts without(Trait trait) {
    return new Facts(
        Trait.of(Trait.bits(traits) & ~trait.bit()), integerDigits, scale, timePrecision);
  }

  /** The narrowest type that holds every value, with objects and arrays as JSON text. */
  public LogicalType type() {
    int precision = timePrecision <= 3 ? 3 : timePrecision <= 6 ? 6 : 9;
    if (only(Trait.BOOLEAN)) {
      return new BooleanType();
    } else if (only(Trait.DATE)) {
      return new DateType();
    } else if (only(LOCAL_TIMES)) {
      return new TimestampType(precision);
    } else if (only(Trait.INSTANT)) {
      return new LocalZonedTimestampType(precision);
    } else if (only(Trait.BYTES)) {
      return new VarBinaryType(VarBinaryType.MAX_LENGTH);
    } else if (only(Trait.TIME)) {
      return new TimeType(precision);
    }
    return numberType().filter(type -> only(NUMBERS)).orElse(VarCharType.STRING_TYPE);
  }

  /** The type that holds all the numbers among the values, if there are some and one does. */
  public Optional<LogicalType> numberType() {
    if (Collections.disjoint(traits, NUMBERS)) {
      return Optional.empty();
    }
    Set<Trait> kinds = EnumSet.copyOf(NUMBERS);
    kinds.retainAll(traits);
    boolean whole = Set.of(Trait.INTEGER, Trait.INT32).containsAll(kinds);
    if (kinds.equals(Set.of(Trait.INT32))) {
      return Optional.of(new IntType());
    } else if (kinds.equals(Set.of(Trait.FLOAT32))) {
      return Optional.of(new FloatType());
    } else if (whole && !has(Trait.BEYOND_LONG)) {
      return Optional.of(new BigIntType());
    } else if (!whole && !has(Trait.BEYOND_DOUBLE)) {
      return Optional.of(new DoubleType());
    } else if (!has(Trait.NON_FINITE) && integerDigits + scale <= DecimalType.MAX_PRECISION) {
      boolean stated = kinds.equals(Set.of(Trait.DECIMAL));
      return Optional.of(
          new DecimalType(stated ? integerDigits + scale : DecimalType.MAX_PRECISION, scale));
    }
    return Optional.empty();
  }
}
