package dev.weir.ui.explorer;

/**
 * Lays compact JSON out for editing. Only space is added, so taking it out gives the same bytes.
 */
final class Indentation {
  private static final int DEEPEST = 16;

  private Indentation() {}

  static String add(String compact) {
    StringBuilder out = new StringBuilder();
    int depth = 0;
    boolean inString = false;
    for (int at = 0; at < compact.length(); at++) {
      char c = compact.charAt(at);
      if (c == '\\') {
        out.append(c).append(compact.charAt(++at));
      } else if (inString || "{[]},:".indexOf(c) < 0) {
        inString ^= c == '"';
        out.append(c);
      } else if (compact.startsWith("{}", at) || compact.startsWith("[]", at)) {
        out.append(c).append(compact.charAt(++at));
      } else if (c == ':') {
        out.append(": ");
      } else if (c == '}' || c == ']') {
        out.append(lineBreak(--depth)).append(c);
      } else {
        out.append(c).append(lineBreak(c == ',' ? depth : ++depth));
      }
    }
    return out.toString();
  }

  private static String lineBreak(int depth) {
    return "\n" + "  ".repeat(Math.min(depth, DEEPEST));
  }
}
