package dev.weir.pipeline.status;

import dev.weir.pipeline.table.TableSchema;
import dev.weir.result.ResultColumn;
import dev.weir.result.ResultRow;
import java.util.List;

/** What a pipeline would do with a sample of its source. */
public record Preview(int messages, List<Table> tables, List<Reject> rejects) {
  /**
   * A target as it would be.
   *
   * @param changes what would be done to it, such as "created" or "added column note STRING"
   * @param rows the first of the sample's rows, whose number is {@code rowCount}
   */
  public record Table(
      String name, TableSchema schema, List<String> changes, int rowCount, List<ResultRow> rows) {
    public List<ResultColumn> columns() {
      return schema.fields().stream().map(f -> new ResultColumn(f.name(), f.type())).toList();
    }
  }
}
