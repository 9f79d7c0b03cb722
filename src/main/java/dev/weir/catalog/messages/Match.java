package dev.weir.catalog.messages;

/** Where a search first found its text in a message, with a little of what stands around it. */
public record Match(Place place, String before, String found, String after) {
  private static final int MOST_BEFORE = 40;
  private static final int MOST_AFTER = 200;

  /** A part of a message. */
  public enum Place {
    VALUE,
    KEY,
    HEADER
  }

  static Match in(Place place, String text, int start, int end) {
    int from = start > MOST_BEFORE ? text.offsetByCodePoints(start - MOST_BEFORE, 1) : 0;
    return new Match(
        place,
        (from > 0 ? "…" : "") + text.substring(from, start),
        beginning(text, start, end),
        beginning(text, end, text.length()));
  }

  private static String beginning(String text, int start, int end) {
    return end - start <= MOST_AFTER
        ? text.substring(start, end)
        : text.substring(start, text.offsetByCodePoints(start + MOST_AFTER, -1)) + "…";
  }
}
