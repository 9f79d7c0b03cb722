package dev.weir.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.pipeline.plan.DirtyPolicy;
import dev.weir.pipeline.plan.Pipeline;
import dev.weir.pipeline.status.Preview;
import dev.weir.pipeline.table.TableSchema;
import dev.weir.result.OutputOptions;
import dev.weir.result.ResultColumn;
import dev.weir.result.ResultRow;
import dev.weir.result.RowFormat;
import dev.weir.result.RowWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.flink.table.types.logical.VarCharType;
import org.apache.flink.types.RowKind;

/** Writes what a dry run found. */
record PreviewPrinter(OutputStream out, OutputOptions options) {
  private static final int SHOWN_ROWS = 5;
  private static final int SHOWN_REJECTS = 20;

  static void print(Preview preview, Pipeline pipeline, OutputStream out) {
    try {
      new PreviewPrinter(out, new OutputOptions(pipeline.zone(), true, false))
          .print(preview, pipeline.dirty());
    } catch (IOException e) {
      Pipe.failUnlessClosed(e);
    }
  }

  private void print(Preview preview, DirtyPolicy dirty) throws IOException {
    line("A dry run writes nothing. This is what the pipeline would do with a sample.\n");
    for (Preview.Table table : preview.tables()) {
      print(table);
    }
    if (!preview.rejects().isEmpty()) {
      line(
          dirty.tolerated() < preview.rejects().size()
              ? "Rejected, which would stop the pipeline:"
              : "Rejected:");
      for (var reject : preview.rejects().stream().limit(SHOWN_REJECTS).toList()) {
        line("  " + reject.sentence());
      }
      line("");
    }
    line(
        "Messages sampled: %d. Tables: %d. Rejected: %d."
            .formatted(preview.messages(), preview.tables().size(), preview.rejects().size()));
  }

  private void print(Preview.Table table) throws IOException {
    line(
        "Table "
            + table.name()
            + ": "
            + (table.changes().isEmpty() ? "unchanged" : String.join("; ", table.changes())));
    TableSchema schema = table.schema();
    grid(
        List.of("column", "type", "key").stream()
            .map(name -> new ResultColumn(name, VarCharType.STRING_TYPE))
            .toList(),
        schema.fields().stream()
            .map(
                field ->
                    new ResultRow(
                        RowKind.INSERT,
                        List.of(
                            field.name(),
                            field.type().asSummaryString(),
                            keyOf(schema, field.name()))))
            .toList());
    line(
        "Rows from the sample: "
            + table.rowCount()
            + (table.rowCount() > SHOWN_ROWS ? ". The first:" : "."));
    if (table.rowCount() > 0) {
      grid(table.columns(), table.rows().stream().limit(SHOWN_ROWS).toList());
    }
    line("");
  }

  private static String keyOf(TableSchema schema, String column) {
    String primary = schema.primaryKey().contains(column) ? "primary " : "";
    return (primary + (schema.partitionKeys().contains(column) ? "partition" : "")).strip();
  }

  private void grid(List<ResultColumn> columns, List<ResultRow> rows) throws IOException {
    boolean changes = rows.stream().anyMatch(row -> row.kind() != RowKind.INSERT);
    RowWriter writer =
        RowFormat.TABLE.open(out, columns, new OutputOptions(options.zone(), true, changes));
    for (ResultRow row : rows) {
      writer.write(row);
    }
    var unusedNotices = writer.finish();
  }

  private void line(String text) throws IOException {
    out.write((Terminal.harmless(text) + "\n").getBytes(UTF_8));
  }
}
