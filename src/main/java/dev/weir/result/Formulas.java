package dev.weir.result;

import java.util.Locale;
import java.util.regex.Pattern;

/** Text that a spreadsheet would run instead of showing. A leading ' makes it text again. */
public final class Formulas {
  private static final String STARTS = "=+-@\t\r\n";
  private static final Pattern PLAIN_NUMBER =
      Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");

  private Formulas() {}

  /** Spreadsheets may trim the spaces before a formula. */
  public static boolean isFormula(String cell) {
    int first = 0;
    while (first < cell.length() && cell.charAt(first) == ' ') {
      first++;
    }
    return first < cell.length()
        && STARTS.indexOf(cell.charAt(first)) >= 0
        && !PLAIN_NUMBER.matcher(cell).region(first, cell.length()).matches();
  }

  public static String notice(long guarded) {
    return String.format(
        Locale.ROOT,
        "Put ' before %,d %s that a spreadsheet would run as a formula.",
        guarded,
        guarded == 1 ? "value" : "values");
  }
}
