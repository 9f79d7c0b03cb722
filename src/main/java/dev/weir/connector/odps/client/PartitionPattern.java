package dev.weir.connector.odps.client;

import static java.util.stream.Collectors.joining;

import dev.weir.problem.ProblemException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The text of a partition option, such as {@code ds=2024*,hh=09} or {@code ds,hh}.
 *
 * @param values for the leading levels; an empty one where only the key was written
 */
public record PartitionPattern(List<String> values) implements Serializable {
  public static PartitionPattern parse(String option, String text, List<String> keys) {
    if (keys.isEmpty()) {
      throw new ProblemException(
          "Option '" + option + "' is for partitioned tables, and this one is not.");
    }
    List<String> values = new ArrayList<>();
    for (String level : text.split("[,/]", -1)) {
      String[] parts = level.split("=", -1);
      String value =
          parts.length == 2 ? parts[1].strip().replaceFirst("^(['\"])(.*)\\1$", "$2") : "";
      if (values.size() == keys.size()
          || !parts[0].strip().equalsIgnoreCase(keys.get(values.size()))
          || (parts.length > 1 && value.isEmpty())) {
        throw new ProblemException(
            "Option '%s' must name the table's levels in order, as in '%s', not '%s'."
                .formatted(
                    option, keys.stream().map(key -> key + "=…").collect(joining(",")), text));
      }
      values.add(value);
    }
    return new PartitionPattern(values);
  }

  public boolean hasWildcard() {
    return values.stream().anyMatch(value -> value.contains("*"));
  }

  public boolean hasBareKey() {
    return values.contains("");
  }

  /** Levels that the pattern leaves out match anything. */
  public boolean matches(PartitionId partition) {
    return IntStream.range(0, values.size())
        .allMatch(i -> matches(values.get(i), partition.values().get(i)));
  }

  private static boolean matches(String pattern, String value) {
    String[] pieces = pattern.split("\\*", -1);
    if (pieces.length == 1 || !value.startsWith(pieces[0])) {
      return value.equals(pattern);
    }
    int from = pieces[0].length();
    for (int i = 1; i < pieces.length - 1; i++) {
      int found = value.indexOf(pieces[i], from);
      if (found < 0) {
        return false;
      }
      from = found + pieces[i].length();
    }
    return value.substring(from).endsWith(pieces[pieces.length - 1]);
  }
}
