package dev.weir.schema;

import java.util.EnumSet;
import java.util.Set;

/** Something that was true of at least one value of a field. The names are a stored format. */
public enum Trait {
  NULL,
  BOOLEAN,
  INTEGER,
  /** A number with a fraction or an exponent. */
  FRACTION,
  NON_FINITE,
  /** An integer outside 64 bits. */
  BEYOND_LONG,
  /** A number that a double would not print back. */
  BEYOND_DOUBLE,
  TEXT,
  DATE,
  TIMESTAMP,
  /** A date and time with Z or an offset. */
  INSTANT,
  SPACE_BEFORE_TIME,
  T_BEFORE_TIME,
  /** An instant with an offset in digits, which Flink's own JSON format cannot read. */
  NUMERIC_OFFSET,
  OBJECT,
  /** An object that lacked a field which others have. */
  SPARSE,
  /** An object with too many names, or a value nested too deeply, to be taken apart. */
  OVERSIZED,
  ARRAY,
  /** Bytes that are not text. */
  BINARY,
  /** A schema gave the type, so the values that it wrote are not asked. Those below need one. */
  STATED,
  INT32,
  FLOAT32,
  /** A number whose precision and scale are fixed. */
  DECIMAL,
  /** Bytes, spelled in base64. */
  BYTES,
  /** A time of day. */
  TIME,
  /** An OVERSIZED object whose values are all as the place's element says. */
  MAP;

  @SuppressWarnings("EnumOrdinal") // Bits are never stored.
  int bit() {
    return 1 << ordinal();
  }

  boolean in(int bits) {
    return (bits & bit()) != 0;
  }

  static int bits(Set<Trait> traits) {
    return traits.stream().mapToInt(Trait::bit).sum();
  }

  static Set<Trait> of(int bits) {
    Set<Trait> traits = EnumSet.allOf(Trait.class);
    traits.removeIf(trait -> !trait.in(bits));
    return traits;
  }
}
