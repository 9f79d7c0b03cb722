package dev.weir.connector.paimon;

import java.util.Collection;
import java.util.Map;

/**
 * Paimon hands Parquet a filter on the column {@code a.b} as one on the field b of a column a. No
 * file has that, so Parquet skips them all and the query finds nothing.
 */
public final class DottedColumns {
  private static final Map<String, String> NO_SKIPPING =
      Map.of(
          "parquet.filter.stats.enabled", "false",
          "parquet.filter.dictionary.enabled", "false",
          "parquet.filter.columnindex.enabled", "false",
          "parquet.filter.bloom.enabled", "false");

  private DottedColumns() {}

  /** The table options under which these columns filter rightly. Paimon still skips whole files. */
  public static Map<String, String> options(Collection<String> columns) {
    return columns.stream().anyMatch(name -> name.contains(".")) ? NO_SKIPPING : Map.of();
  }
}
