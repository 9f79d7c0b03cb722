package dev.weir.connector.paimon;

import dev.weir.problem.Cancellation;
import dev.weir.result.ResultColumn;
import dev.weir.result.RowValues;
import dev.weir.result.Sheet;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.paimon.data.serializer.InternalRowSerializer;
import org.apache.paimon.flink.FlinkRowData;
import org.apache.paimon.flink.LogicalTypeConversion;
import org.apache.paimon.reader.RecordReaderIterator;
import org.apache.paimon.table.Table;
import org.apache.paimon.table.source.ReadBuilder;
import org.apache.paimon.table.source.Split;
import org.jspecify.annotations.Nullable;

/** Reads the first rows of a table's latest snapshot, opening no more files than that takes. */
final class FirstRows {
  private FirstRows() {}

  static Sheet read(Table table, int limit, Cancellation cancellation) throws Exception {
    List<ResultColumn> columns =
        LogicalTypeConversion.toLogicalType(table.rowType()).getFields().stream()
            .map(field -> new ResultColumn(field.getName(), field.getType()))
            .toList();
    RowValues values =
        new RowValues(
            columns.stream().map(ResultColumn::type).toList(), FirstRows.class.getClassLoader());
    // Readers use their buffers again, and a binary value would point into them.
    InternalRowSerializer copier = new InternalRowSerializer(table.rowType());
    ReadBuilder read = table.newReadBuilder().withLimit(limit + 1);
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Iterator<Split> splits = read.newScan().plan().splits().iterator();
        rows.size() <= limit && splits.hasNext(); ) {
      cancellation.throwIfCancelled();
      try (var reader = new RecordReaderIterator<>(read.newRead().createReader(splits.next()))) {
        while (rows.size() <= limit && reader.hasNext()) {
          rows.add(values.of(new FlinkRowData(copier.copy(reader.next()))));
        }
      }
    }
    return Sheet.of(columns, rows.stream(), limit);
  }
}
