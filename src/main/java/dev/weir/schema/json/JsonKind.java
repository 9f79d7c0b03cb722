package dev.weir.schema.json;

/** What a token on a {@link JsonTape} is. */
public enum JsonKind {
  NULL,
  TRUE,
  FALSE,
  NUMBER,
  /** Bare NaN, Infinity or -Infinity, as Python writes them. */
  NON_FINITE,
  STRING,
  /** A string that holds a backslash, so its bytes are not yet its text. */
  ESCAPED_STRING,
  OBJECT,
  ARRAY;

  public boolean isString() {
    return this == STRING || this == ESCAPED_STRING;
  }

  public boolean isContainer() {
    return this == OBJECT || this == ARRAY;
  }
}
