package dev.weir.sql;

/**
 * One statement of a script, without its semicolon or the comments around it.
 *
 * @param start offset of the text in the script
 */
public record Statement(String text, int start) {
  public int end() {
    return start + text.length();
  }
}
