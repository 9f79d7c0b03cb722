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

  private LineEdits() {}

  /** Uncomments the lines if all of them are comments, and otherwise comments them all. */
  static String toggleComment(String block, String mark) {
    List<String> filled = block.lines().filter(Predicate.not(String::isBlank)).toList();
    if (filled.isEmpty()) {
      return block + mark + " ";
    }
    if (filled.stream().allMatch(line -> line.stripLeading().startsWith(mark))) {
      return block.replaceAll("(?m)^(\\h*)" + Pattern.quote(mark) + " ?", "$1");
    }
    int column = filled.stream().mapToInt(line -> indentOf(line).length()).min().orElseThrow();
    return eachLine(block, line -> line.substring(0, column) + mark + " " + line.substring(column));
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

  /** Lines up with the key of a list's item, and steps in under a key that opens a block. */
  static String yamlIndentAfter(String line) {
    String indent = indentOf(line.replaceFirst("^( *)- ", "$1  "));
    return line.matches("[^#]*:\\h*([|>][+-]?)?") ? indent + INDENT : indent;
  }

  private static String eachLine(String block, UnaryOperator<String> change) {
    return Arrays.stream(block.split("\n", -1))
        .map(line -> line.isBlank() ? line : change.apply(line))
        .collect(Collectors.joining("\n"));
  }
}
