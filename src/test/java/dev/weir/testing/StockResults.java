package dev.weir.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;

/** Reads a query's result from plain Flink, in the form that {@link TestSql.Result} has. */
public final class StockResults {
  private StockResults() {}

  /** Folds a changelog into its final rows, and leaves once it has {@code limit} of them. */
  public static List<String> rows(TableEnvironment flink, String query, int limit)
      throws Exception {
    List<String> rows = new ArrayList<>();
    try (var changes = flink.executeSql(query).collect()) {
      while (rows.size() < limit && changes.hasNext()) {
        Row row = changes.next();
        String text =
            TestSql.Result.text(
                IntStream.range(0, row.getArity()).mapToObj(row::getField).toList());
        if (row.getKind() == RowKind.INSERT || row.getKind() == RowKind.UPDATE_AFTER) {
          rows.add(text);
        } else {
          rows.remove(text);
        }
      }
    }
    return rows;
  }
}
