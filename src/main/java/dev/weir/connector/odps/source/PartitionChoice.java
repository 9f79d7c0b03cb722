package dev.weir.connector.odps.source;

import dev.weir.connector.odps.client.PartitionId;
import dev.weir.connector.odps.client.PartitionPattern;
import dev.weir.problem.ProblemException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/** Which of a table's partitions are read. A {@code .done} marker never is. */
public interface PartitionChoice extends Serializable {
  String DONE = ".done";

  /** From all that there are, in order. */
  List<PartitionId> choose(List<PartitionId> all);

  static PartitionChoice all() {
    return PartitionChoice::data;
  }

  static PartitionChoice among(List<PartitionId> chosen) {
    return all -> chosen;
  }

  /** The {@code partition} option. */
  static PartitionChoice parse(String text, List<String> keys) {
    return switch (keys.isEmpty() ? "" : text.strip().toLowerCase(Locale.ROOT)) {
      case "max_pt()" -> all -> last(1, data(all));
      case "max_two_pt()" -> all -> last(2, data(all));
      case "max_pt_with_done()" -> all -> last(1, done(all));
      default -> matching(text, keys);
    };
  }

  /** The {@code startPartition} option: those that compare greater or equal, as text. */
  static PartitionChoice from(String text, List<String> keys) {
    PartitionPattern start = PartitionPattern.parse("startPartition", text, keys);
    if (start.hasWildcard() || start.hasBareKey()) {
      throw new ProblemException(
          "Option 'startPartition' takes plain values, as in 'ds=20240101', not '" + text + "'.");
    }
    PartitionId first = new PartitionId(keys.subList(0, start.values().size()), start.values());
    return all -> data(all).stream().filter(partition -> partition.compareTo(first) >= 0).toList();
  }

  private static PartitionChoice matching(String text, List<String> keys) {
    PartitionPattern pattern = PartitionPattern.parse("partition", text, keys);
    if (pattern.hasBareKey()) {
      throw new ProblemException(
          "To read, option 'partition' needs a value or * for each key, which '"
              + text
              + "' lacks.");
    }
    return all -> {
      List<PartitionId> data = data(all);
      List<PartitionId> chosen = data.stream().filter(pattern::matches).toList();
      if (chosen.isEmpty() && !pattern.hasWildcard()) {
        throw new ProblemException(
            "The table has no partition "
                + text
                + "."
                + (data.isEmpty() ? "" : " Its last is " + data.get(data.size() - 1) + "."));
      }
      return chosen;
    };
  }

  private static List<PartitionId> data(List<PartitionId> all) {
    return all.stream()
        .filter(partition -> partition.values().stream().noneMatch(value -> value.endsWith(DONE)))
        .toList();
  }

  /** A marker on one level stands for all that lies under the partition of that name. */
  private static List<PartitionId> done(List<PartitionId> all) {
    Set<List<String>> prefixes = new HashSet<>();
    for (PartitionId partition : all) {
      for (int levels = 1; levels <= partition.values().size(); levels++) {
        prefixes.add(partition.values().subList(0, levels));
      }
    }
    return data(all).stream()
        .filter(
            partition ->
                IntStream.range(0, partition.values().size())
                    .anyMatch(
                        level -> {
                          List<String> twin = new ArrayList<>(partition.values().subList(0, level));
                          twin.add(partition.values().get(level) + DONE);
                          return prefixes.contains(twin);
                        }))
        .toList();
  }

  private static List<PartitionId> last(int count, List<PartitionId> partitions) {
    return List.copyOf(
        partitions.subList(Math.max(0, partitions.size() - count), partitions.size()));
  }
}
