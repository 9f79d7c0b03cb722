package dev.weir.ui.editor;

import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Changes to a block of whole lines. */
final class LineEdits {
  static final String INDENT = "  ";
  private static final Pattern COMMENT = Pattern.compile("(?m)^(\\h*)-- ?");

  private LineEdits() {}

  /** Uncomments the lines if all of them are comments, and otherwise comments them all. */
  static String toggleComment(String block) {
    List<String> filled = block.lines().filter(Predicate.not(String::isBlank)).toList();
    if (filled.isEmpty()) {
      return block + "-- ";
    }
    if (filled.stream().allMatch(line -> line.stripLeading().startsWith("--"))) {
      return COMMENT.matcher(block).replaceAll("$1");
    }
    int column = filled.stream().mapToInt(line -> indentOf(line).length()).min().orElseThrow();
    return eachLine(block, line -> line.substring(0, column) + "-- " + line.substring(column));
  }

  static String indent(String block) {
    return eachLine(block, line -> INDENT + line);
  }

  static String outdent(String block) {
    return eachLine(block, line -> line.replaceFirst("^(\t| {1,2})", ""));
  }

  static String indentOf(String line) {
    return line.substring(0, line.length() - line.stripLeading().length());
  }

  private static String eachLine(String block, UnaryOperator<String> change) {
    return Arrays.stream(block.split("\n", -1))
        .map(line -> line.isBlank() ? line : change.apply(line))
        .collect(Collectors.joining("\n"));
  }
}
