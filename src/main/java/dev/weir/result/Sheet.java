package dev.weir.result;

import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * A few rows that were read without a job.
 *
 * @param partial whether there are more than these
 */
public record Sheet(List<ResultColumn> columns, List<ResultRow> rows, boolean partial) {
  /** Keeps the first rows. The values are of the classes that {@link ResultRow} names. */
  public static Sheet of(
      List<ResultColumn> columns, Stream<List<@Nullable Object>> values, int limit) {
    List<ResultRow> rows =
        values.limit(limit + 1L).map(row -> new ResultRow(RowKind.INSERT, row)).toList();
    return new Sheet(columns, rows.subList(0, Math.min(limit, rows.size())), rows.size() > limit);
  }
}
