package dev.weir.ui.explorer;

import dev.weir.catalog.evidence.ColumnEvidence;
import dev.weir.catalog.evidence.Distribution;
import dev.weir.result.ValueText;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts a column's evidence into words. */
final class EvidenceText {
  private static final int LONGEST_VALUE = 60;
  private static final int TOP_VALUES = 3;

  private EvidenceText() {}

  static String seen(ColumnEvidence column) {
    return column.seen().stream()
        .map(kind -> Words.of("seen", kind))
        .collect(Collectors.joining(", "));
  }

  static String value(Object value, ValueText text) {
    return "".equals(value) ? "\"\"" : Words.line(value, text, LONGEST_VALUE);
  }

  /** The range of a histogram, the values that repeat, or else examples. */
  static String summary(Distribution values, ValueText text) {
    if (values.histogram().isPresent()) {
      Distribution.Histogram histogram = values.histogram().get();
      return value(histogram.least(), text) + " – " + value(histogram.greatest(), text);
    }
    Stream<Object> shown =
        repeats(values)
            ? values.top().stream().limit(TOP_VALUES).map(Distribution.Count::value)
            : values.examples().stream();
    return shown.map(value -> value(value, text)).collect(Collectors.joining(", "))
        + (values.distinct() > TOP_VALUES ? ", …" : "");
  }

  static boolean repeats(Distribution values) {
    return values.distinct() < values.values();
  }

  static List<Integer> bars(Distribution values) {
    return values
        .histogram()
        .map(Distribution.Histogram::bins)
        .orElseGet(
            () ->
                repeats(values)
                    ? values.top().stream().map(Distribution.Count::rows).toList()
                    : List.of());
  }

  /** Where in a message the column's values lie. */
  static String source(ColumnEvidence evidence) {
    String origin = Words.of("origin", evidence.column().origin());
    List<String> path = evidence.column().path();
    return path.isEmpty() ? origin : origin + " › " + String.join(" › ", path);
  }
}
