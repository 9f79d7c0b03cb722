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
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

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
      case "max_pt()" -> all -> last(1, withoutDone(all));
      case "max_two_pt()" -> all -> last(2, withoutDone(all));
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

  /**
   * A name that ends in .done and has no twin without that ending marks nothing, and may hold rows.
   */
  private static List<PartitionId> data(List<PartitionId> all) {
    Set<List<String>> prefixes = prefixes(all);
    return all.stream()
        .filter(
            partition ->
                !hasTwin(
                    partition,
                    prefixes,
                    value ->
                        value.endsWith(DONE)
                            ? value.substring(0, value.length() - DONE.length())
                            : null))
        .toList();
  }

  private static List<PartitionId> withoutDone(List<PartitionId> all) {
    return all.stream()
        .filter(partition -> partition.values().stream().noneMatch(value -> value.endsWith(DONE)))
        .toList();
  }

  /** A marker on one level stands for all that lies under the partition of that name. */
  private static List<PartitionId> done(List<PartitionId> all) {
    Set<List<String>> prefixes = prefixes(all);
    return withoutDone(all).stream()
        .filter(partition -> hasTwin(partition, prefixes, value -> value + DONE))
        .toList();
  }

  private static Set<List<String>> prefixes(List<PartitionId> all) {
    Set<List<String>> prefixes = new HashSet<>();
    for (PartitionId partition : all) {
      for (int levels = 1; levels <= partition.values().size(); levels++) {
        prefixes.add(partition.values().subList(0, levels));
      }
    }
    return prefixes;
  }

  /** Whether renaming one level leads to other partitions. A null is no new name. */
  private static boolean hasTwin(
      PartitionId partition,
      Set<List<String>> prefixes,
      Function<String, @Nullable String> rename) {
    return IntStream.range(0, partition.values().size())
        .anyMatch(
            level -> {
              List<@Nullable String> twin = new ArrayList<>(partition.values().subList(0, level));
              twin.add(rename.apply(partition.values().get(level)));
              return prefixes.contains(twin);
            });
  }

  private static List<PartitionId> last(int count, List<PartitionId> partitions) {
    return List.copyOf(
        partitions.subList(Math.max(0, partitions.size() - count), partitions.size()));
  }
}
