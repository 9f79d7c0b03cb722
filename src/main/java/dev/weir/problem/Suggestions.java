package dev.weir.problem;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds what a mistyped name was meant to be. */
public final class Suggestions {
  private static final DamerauLevenshteinDistance EDITS = new DamerauLevenshteinDistance();

  private Suggestions() {}

  /** Returns " Did you mean X?", ready to append to a sentence, or nothing if no name is near. */
  public static String didYouMean(String typed, Collection<String> known) {
    return nearest(typed, known).map(name -> " Did you mean `" + name + "`?").orElse("");
  }

  public static Optional<String> nearest(String typed, Collection<String> known) {
    int tolerance = Math.max(2, typed.length() / 3);
    return known.stream()
        .filter(name -> !name.equals(typed) && distance(typed, name) <= tolerance)
        .min(
            Comparator.<String>comparingInt(name -> distance(typed, name))
                .thenComparingInt(String::length)
                .thenComparing(Comparator.naturalOrder()));
  }

  /** A forgotten prefix, such as {@code value_} or {@code properties.}, counts as one edit. */
  private static int distance(String typed, String name) {
    String wanted = typed.toLowerCase(Locale.ROOT);
    String candidate = name.toLowerCase(Locale.ROOT);
    int best = EDITS.apply(wanted, candidate);
    for (int i = 0; i < candidate.length(); i++) {
      if (candidate.charAt(i) == '_' || candidate.charAt(i) == '.') {
        best = Math.min(best, 1 + EDITS.apply(wanted, candidate.substring(i + 1)));
      }
    }
    return best;
  }
}
