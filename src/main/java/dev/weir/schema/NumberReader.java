package dev.weir.schema;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import dev.weir.schema.json.JsonTape;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;

/** Measures one JSON number at a time, and gives it in whichever form holds it exactly. */
final class NumberReader {
  /** Beyond this a number is too long for any type, and is never handed to BigDecimal. */
  static final int MAX_DIGITS = 400;

  private static final int LONG_SAFE_DIGITS = 18;
  private static final int DOUBLE_SAFE_DIGITS = 15;
  private static final double[] POWERS_OF_TEN = {
    1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
  };
  private static final long DOUBLE_SAFE_INTEGERS = 1L << 53;

  int traits;
  int integerDigits;
  int scale;

  private byte[] bytes = new byte[0];
  private int start;
  private int end;
  private boolean compact;
  private long unscaled;
  private int digits;

  void read(JsonTape tape, int token) {
    bytes = tape.bytes();
    start = tape.start(token);
    end = tape.end(token);
    int first = bytes[start] == '-' ? start + 1 : start;
    int point = -1;
    long magnitude = 0;
    int at = first;
    for (; at < end && bytes[at] <= '9'; at++) {
      if (bytes[at] == '.') {
        point = at;
      } else {
        magnitude = magnitude * 10 + (bytes[at] - '0');
      }
    }
    boolean exponent = at < end;
    scale = point < 0 ? 0 : at - point - 1;
    digits = at - first - (point < 0 ? 0 : 1);
    integerDigits = bytes[first] == '0' ? 0 : digits - scale;
    unscaled = first == start ? magnitude : -magnitude;
    traits = point < 0 && !exponent ? Trait.INTEGER.bit() : Trait.FRACTION.bit();
    // Nineteen digits overflow a long at most once, which leaves it negative.
    compact =
        !exponent
            && (digits <= LONG_SAFE_DIGITS || (digits == LONG_SAFE_DIGITS + 1 && magnitude >= 0));
    if (!compact) {
      measureLongForm(exponent ? end - at : 0);
    }
  }

  private void measureLongForm(int exponentLength) {
    if (digits > MAX_DIGITS || exponentLength > 8) {
      integerDigits = MAX_DIGITS + 1;
      traits |= Trait.INTEGER.in(traits) ? Trait.BEYOND_LONG.bit() : 0;
      return;
    }
    BigDecimal value = decimal();
    scale = Math.max(0, value.scale());
    integerDigits = value.signum() == 0 ? 0 : Math.max(0, value.precision() - value.scale());
    if (Trait.INTEGER.in(traits)) {
      traits |= value.unscaledValue().bitLength() < Long.SIZE ? 0 : Trait.BEYOND_LONG.bit();
      unscaled = value.longValue();
    }
  }

  /** Whether the number is short enough for {@link #decimal}. */
  boolean hasDecimal() {
    return integerDigits <= MAX_DIGITS && scale <= MAX_DIGITS;
  }

  /** Whether a double prints back as this number. It can be costly, so it is asked apart. */
  boolean fitsDouble() {
    if (isShort() || (compact && scale == 0 && Math.abs(unscaled) <= DOUBLE_SAFE_INTEGERS)) {
      return true;
    }
    return hasDecimal() && printsAs(doubleValue(), decimal());
  }

  static boolean printsAs(double value, BigDecimal exact) {
    return Double.isFinite(value)
        && new BigDecimal(NumberOutput.toString(value, true)).compareTo(exact) == 0;
  }

  private boolean isShort() {
    return compact && digits <= DOUBLE_SAFE_DIGITS;
  }

  long longValue() {
    return unscaled;
  }

  double doubleValue() {
    // Both operands are exact, so the division rounds once, as parsing would.
    return isShort() && unscaled != 0
        ? unscaled / POWERS_OF_TEN[scale]
        : NumberInput.parseDouble(spelling(), true);
  }

  BigDecimal decimal() {
    return compact ? BigDecimal.valueOf(unscaled, scale) : new BigDecimal(spelling());
  }

  private String spelling() {
    return new String(bytes, start, end - start, StandardCharsets.ISO_8859_1);
  }
}
