package dev.weir.catalog.evidence;

import dev.weir.result.ValueText;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a column's values spread over the sample.
 *
 * @param examples the first few different values
 * @param top the most frequent values, most frequent first
 * @param histogram only for numbers and times that take more values than {@code top} shows
 */
public record Distribution(
    int values,
    int distinct,
    List<Object> examples,
    List<Count> top,
    Optional<Histogram> histogram) {

  private static final int EXAMPLES = 3;
  private static final int TOP = 6;
  public static final int BINS = 12;

  /** A value and how many rows hold it. */
  public record Count(Object value, int rows) {}

  /** Rows in equal steps from the least finite value to the greatest. */
  public record Histogram(Object least, Object greatest, List<Integer> bins) {}

  /** Compares arrays by their content. */
  private record Value(Object value) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Value that && Objects.deepEquals(value, that.value);
    }

    @Override
    public int hashCode() {
      return Arrays.deepHashCode(new Object[] {value});
    }
  }

  static Distribution of(List<Object> values) {
    Map<Value, Integer> counts = new LinkedHashMap<>();
    values.forEach(value -> counts.merge(new Value(value), 1, Integer::sum));
    return new Distribution(
        values.size(),
        counts.size(),
        counts.keySet().stream().limit(EXAMPLES).map(Value::value).toList(),
        counts.entrySet().stream()
            .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
            .limit(TOP)
            .map(count -> new Count(count.getKey().value, count.getValue()))
            .toList(),
        counts.size() > TOP ? histogram(values) : Optional.empty());
  }

  private static Optional<Histogram> histogram(List<Object> values) {
    record Point(Object value, BigDecimal place) {}
    List<Point> points = new ArrayList<>();
    for (Object value : values) {
      BigDecimal place = placeOf(value);
      if (place != null) {
        points.add(new Point(value, place));
      }
    }
    if (points.isEmpty()) {
      return Optional.empty();
    }
    Point least = Collections.min(points, Comparator.comparing(Point::place));
    Point greatest = Collections.max(points, Comparator.comparing(Point::place));
    double range = greatest.place.subtract(least.place).doubleValue();
    int[] bins = new int[BINS];
    for (Point point : points) {
      double along = point.place.subtract(least.place).doubleValue() / range;
      bins[Math.min(BINS - 1, (int) (along * BINS))]++;
    }
    return Optional.of(
        new Histogram(least.value, greatest.value, Arrays.stream(bins).boxed().toList()));
  }

  /** Exact, so that the least and the greatest are right where doubles cannot tell values apart. */
  private static @Nullable BigDecimal placeOf(Object value) {
    if (value instanceof Number number) {
      return ValueText.isFinite(number) ? new BigDecimal(number.toString()) : null;
    } else if (value instanceof Instant time) {
      return BigDecimal.valueOf(time.getEpochSecond()).add(BigDecimal.valueOf(time.getNano(), 9));
    } else if (value instanceof LocalDateTime time) {
      return placeOf(time.toInstant(ZoneOffset.UTC));
    }
    return value instanceof LocalDate date ? BigDecimal.valueOf(date.toEpochDay()) : null;
  }
}
