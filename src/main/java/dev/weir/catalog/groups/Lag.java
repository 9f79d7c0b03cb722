package dev.weir.catalog.groups;

/**
 * How many messages a group has yet to read.
 *
 * @param exact false if this is a count of offsets, of which some may hold no message
 */
public record Lag(long messages, boolean exact) {
  public static final Lag NONE = new Lag(0, true);

  public Lag plus(Lag other) {
    return new Lag(messages + other.messages, exact && other.exact);
  }
}
