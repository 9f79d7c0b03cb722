package dev.weir.result;

import dev.weir.problem.ProblemException;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.RichText;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** An Excel workbook. Text is stored as text, so nothing in it runs as a formula. */
final class XlsxWriter implements RowWriter {
  static final int ROWS_PER_SHEET = Worksheet.MAX_ROWS;
  private static final int CELL_CHARS = 32_767;
  private static final int NUMBER_DIGITS = 15;
  private static final int LARGEST_EXPONENT = 307;
  private static final int ROWS_PER_FLUSH = 200;
  private static final String CUT_MARK = "…[cut]";

  // Excel reads _x0001_ as a character. That carries what XML cannot, and must itself be escaped.
  private static final Pattern NEEDS_ESCAPE =
      Pattern.compile("[\\x00-\\x08\\x0B-\\x1F\\x{FFFE}\\x{FFFF}]|_(?=x\\p{XDigit}{4}_)");

  private final Workbook workbook;
  private final List<ResultColumn> columns;
  private final ValueText text;
  private final int rowsPerSheet;
  private Worksheet sheet;
  private int sheets;
  private int nextRow;
  private long cutCells;
  private String firstCut = "";

  XlsxWriter(OutputStream out, List<ResultColumn> columns, ValueText text, int rowsPerSheet) {
    if (columns.size() > Worksheet.MAX_COLS) {
      throw new ProblemException(
          "A sheet holds at most 16,384 columns. Select fewer, or export CSV or JSON Lines.");
    }
    this.workbook = new Workbook(out, "Weir", "0.1");
    this.columns = columns;
    this.text = text;
    this.rowsPerSheet = rowsPerSheet;
    workbook.setCompressionLevel(1);
    sheet = workbook.newWorksheet("Result");
    writeHeader();
  }

  private void writeHeader() {
    sheets++;
    nextRow = 0;
    sheet.freezePane(0, 1);
    for (int i = 0; i < columns.size(); i++) {
      sheet.width(i, Math.min(60, Math.max(16, columns.get(i).name().length() + 2)));
      writeText(i, columns.get(i).name());
      sheet.style(0, i).bold().set();
    }
    nextRow++;
  }

  @Override
  public void write(ResultRow row) throws IOException {
    if (nextRow == rowsPerSheet) {
      sheet.finish();
      sheet = workbook.newWorksheet("Result " + (sheets + 1));
      writeHeader();
    }
    for (int i = 0; i < columns.size(); i++) {
      Object value = row.values().get(i);
      if (value instanceof Number number && ValueText.isFinite(number)) {
        writeNumber(i, ValueText.ofNumber(number));
      } else if (value instanceof Boolean truth) {
        sheet.value(nextRow, i, truth);
      } else if (value != null) {
        writeText(i, text.of(value));
      }
    }
    if (++nextRow % ROWS_PER_FLUSH == 0) {
      sheet.flush();
    }
  }

  private void writeNumber(int column, String digits) {
    var number = new BigDecimal(digits);
    BigDecimal significant = number.scale() > 0 ? number.stripTrailingZeros() : number;
    int wholeDigits = significant.precision() - significant.scale();
    if (significant.precision() > NUMBER_DIGITS
        || wholeDigits > NUMBER_DIGITS
        || wholeDigits < -LARGEST_EXPONENT + 1) {
      writeText(column, digits);
    } else {
      sheet.value(nextRow, column, number);
    }
  }

  private void writeText(int column, String value) {
    String cell = value;
    if (cell.length() > CELL_CHARS) {
      int end = CELL_CHARS - CUT_MARK.length();
      cell = cell.substring(0, Character.isLowSurrogate(cell.charAt(end)) ? end - 1 : end);
      cell += CUT_MARK;
      if (cutCells++ == 0) {
        firstCut =
            "%s, row %s of sheet %s"
                .formatted(columns.get(column).name(), nextRow + 1, sheet.getName());
      }
    }
    String escaped =
        NEEDS_ESCAPE
            .matcher(cell)
            .replaceAll(c -> String.format(Locale.ROOT, "_x%04X_", (int) c.group().charAt(0)));
    if (escaped.length() == escaped.strip().length()) {
      sheet.inlineString(nextRow, column, escaped);
    } else {
      // Only rich text is marked to keep the spaces at its ends.
      sheet.inlineString(nextRow, column, RichText.builder().run(escaped).end().build());
    }
  }

  @Override
  public void flush() throws IOException {
    sheet.flush();
  }

  @Override
  public List<String> finish() throws IOException {
    workbook.finish();
    List<String> notices = new ArrayList<>();
    if (sheets > 1) {
      notices.add(
          "The rows did not fit on one sheet, so they continue over " + sheets + " sheets.");
    }
    if (cutCells > 0) {
      notices.add(
          String.format(
              Locale.ROOT,
              "Cut %,d %s to the 32,767 characters that a cell holds, first in column %s."
                  + " CSV and JSON Lines keep values whole.",
              cutCells,
              cutCells == 1 ? "value" : "values",
              firstCut));
    }
    return notices;
  }
}
