package dev.weir.sql;

import java.util.regex.Pattern;

/** Writes users' text into SQL so that it stays text. */
public final class Quoting {
  private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  private Quoting() {}

  /** A name in backticks. Flink has no way to write a name that holds a line break. */
  public static String name(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  public static String nameIfNeeded(String name) {
    return PLAIN_NAME.matcher(name).matches() && !Keywords.isReserved(name) ? name : name(name);
  }

  /** A dotted name, each part quoted only if it has to be. */
  public static String path(String... parts) {
    String[] quoted = new String[parts.length];
    for (int i = 0; i < parts.length; i++) {
      quoted[i] = nameIfNeeded(parts[i]);
    }
    return String.join(".", quoted);
  }

  public static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }
}
