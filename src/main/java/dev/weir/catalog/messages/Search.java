package dev.weir.catalog.messages;

/** What to look for in keys, values and headers. Empty text matches every message. */
public record Search(String text, boolean regex, boolean matchCase) {
  public static final Search NONE = new Search("", false, false);

  public boolean isEmpty() {
    return text.isEmpty();
  }
}
