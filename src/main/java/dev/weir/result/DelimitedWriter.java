package dev.weir.result;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CSV and TSV with a header, quoted as in RFC 4180. NULL is nothing; empty text is "". */
final class DelimitedWriter extends LineWriter {
  private final ValueText text;
  private final char delimiter;
  private final boolean exact;
  private long guarded;

  DelimitedWriter(
      OutputStream out, List<ResultColumn> columns, ValueText text, char delimiter, boolean exact)
      throws IOException {
    super(out);
    this.text = text;
    this.delimiter = delimiter;
    this.exact = exact;
    writeLine(columns.stream().map(ResultColumn::name).toList());
  }

  @Override
  public void write(ResultRow row) throws IOException {
    writeLine(row.values());
  }

  private void writeLine(List<? extends @Nullable Object> values) throws IOException {
    for (int i = 0; i < values.size(); i++) {
      if (i > 0) {
        line.append(delimiter);
      }
      Object value = values.get(i);
      if (value instanceof Number number && ValueText.isFinite(number)) {
        line.append(ValueText.ofNumber(number));
      } else if (value != null) {
        append(text.of(value));
      }
    }
    endLine();
  }

  private void append(String value) {
    String cell = value;
    if (!exact && Formulas.isFormula(cell)) {
      guarded++;
      cell = "'" + cell;
    }
    if (needsQuotes(cell)) {
      line.append('"').append(cell.replace("\"", "\"\"")).append('"');
    } else {
      line.append(cell);
    }
  }

  private boolean needsQuotes(String cell) {
    for (int i = 0; i < cell.length(); i++) {
      char c = cell.charAt(i);
      if (c == delimiter || c == '"' || c == '\n' || c == '\r') {
        return true;
      }
    }
    return cell.isEmpty();
  }

  @Override
  public List<String> finish() throws IOException {
    flush();
    return guarded == 0 ? List.of() : List.of(Formulas.notice(guarded));
  }
}
