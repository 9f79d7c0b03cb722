package dev.weir.ui.support.grid;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.problem.Cancellation;
import dev.weir.problem.ProblemException;
import dev.weir.result.Formulas;
import dev.weir.result.OutputOptions;
import dev.weir.result.ResultColumn;
import dev.weir.result.ResultRow;
import dev.weir.result.RowFormat;
import dev.weir.result.RowSet;
import dev.weir.result.RowWriter;
import dev.weir.result.ValueText;
import dev.weir.ui.support.Texts;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.OptionalInt;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * Cells as text for the clipboard.
 *
 * @param rows how many rows it holds; absent for a bare value
 */
public record GridCopy(String text, OptionalInt rows, List<String> notices) {
  private static final Texts TEXTS = Texts.of(Texts.class);
  private static final int CLIPBOARD_BYTES = 32 << 20;

  /** The selected cells, or with no selection every row. */
  public static GridCopy of(
      List<ResultColumn> columns,
      RowSet rows,
      GridRange selected,
      RowFormat format,
      OutputOptions options,
      Cancellation cancellation) {
    GridRange range =
        selected.isEmpty() ? new GridRange(0, rows.size(), 0, columns.size()) : selected;
    if (range.isOneCell() && format == RowFormat.TSV) {
      return ofValue(rows.row(range.firstRow()).values().get(range.firstColumn()), options);
    }
    var out = new ByteArrayOutputStream();
    try {
      RowWriter writer =
          format.open(out, columns.subList(range.firstColumn(), range.endColumn()), options);
      for (int i = range.firstRow(); i < range.endRow(); i++) {
        cancellation.throwIfCancelled();
        if (out.size() > CLIPBOARD_BYTES) {
          throw new ProblemException(TEXTS.get("copy.tooLarge"));
        }
        var cells = rows.row(i).values().subList(range.firstColumn(), range.endColumn());
        writer.write(new ResultRow(RowKind.INSERT, cells));
      }
      List<String> notices = writer.finish();
      return new GridCopy(
          out.toString(UTF_8), OptionalInt.of(range.endRow() - range.firstRow()), notices);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static GridCopy ofValue(@Nullable Object value, OutputOptions options) {
    String text = value == null ? "" : new ValueText(options.zone()).of(value);
    boolean guard = !options.exact() && Formulas.isFormula(text);
    return new GridCopy(
        guard ? "'" + text : text,
        OptionalInt.empty(),
        guard ? List.of(Formulas.notice(1)) : List.of());
  }
}
