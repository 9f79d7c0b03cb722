package dev.weir.result;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * An aligned table for a terminal. Widths come from the first rows; a value that does not fit
 * pushes its row out of line, and is never cut.
 */
final class TableWriter extends LineWriter {
  private static final int ROWS_MEASURED = 10_000;
  private static final long CHARS_MEASURED = 8_000_000;
  private static final int WIDEST_COLUMN = 200;

  private final List<ResultColumn> columns;
  private final ValueText text;
  private final int[] widths;
  private final List<String[]> waiting = new ArrayList<>();
  private long waitingChars;
  private boolean started;

  TableWriter(OutputStream out, List<ResultColumn> columns, ValueText text) {
    super(out);
    this.columns = columns;
    this.text = text;
    this.widths = new int[columns.size()];
    hold(columns.stream().map(ResultColumn::name).toList());
  }

  @Override
  public void write(ResultRow row) throws IOException {
    hold(row.values());
    if (waiting.size() > ROWS_MEASURED || waitingChars > CHARS_MEASURED) {
      flush();
    }
  }

  private void hold(List<? extends @Nullable Object> values) {
    String[] cells = new String[widths.length];
    for (int i = 0; i < cells.length; i++) {
      Object value = values.get(i);
      cells[i] = value == null ? "<NULL>" : withVisibleControls(text.of(value));
      widths[i] = Math.max(widths[i], Math.min(WIDEST_COLUMN, width(cells[i])));
      waitingChars += cells[i].length();
    }
    waiting.add(cells);
  }

  @Override
  public void flush() throws IOException {
    for (String[] cells : waiting) {
      if (started) {
        writeCells(cells);
      } else {
        writeRule();
        writeCells(cells);
        writeRule();
        started = true;
      }
    }
    waiting.clear();
    waitingChars = 0;
    super.flush();
  }

  @Override
  public List<String> finish() throws IOException {
    flush();
    writeRule();
    return super.finish();
  }

  private void writeCells(String[] cells) throws IOException {
    line.append('|');
    for (int i = 0; i < cells.length; i++) {
      String padding = " ".repeat(Math.max(0, widths[i] - width(cells[i])));
      boolean right = isNumeric(columns.get(i));
      line.append(' ').append(right ? padding : cells[i]).append(right ? cells[i] : padding);
      line.append(" |");
    }
    endLine();
  }

  private void writeRule() throws IOException {
    line.append('+');
    for (int width : widths) {
      line.append("-".repeat(width + 2)).append('+');
    }
    endLine();
  }

  /** Data must not move the cursor or send the terminal commands. */
  private static String withVisibleControls(String cell) {
    var visible = new StringBuilder(cell.length());
    for (int i = 0; i < cell.length(); i++) {
      char c = cell.charAt(i);
      if (!Character.isISOControl(c)) {
        visible.append(c);
      } else {
        visible.append(
            switch (c) {
              case '\n' -> "\\n";
              case '\r' -> "\\r";
              case '\t' -> "\\t";
              default -> String.format(Locale.ROOT, "\\u%04x", (int) c);
            });
      }
    }
    return visible.toString();
  }

  private static int width(String cell) {
    return cell.codePoints().map(c -> c > 0x7f && isWide(c) ? 2 : 1).sum();
  }

  private static boolean isWide(int codePoint) {
    int width = UCharacter.getIntPropertyValue(codePoint, UProperty.EAST_ASIAN_WIDTH);
    return width == UCharacter.EastAsianWidth.WIDE || width == UCharacter.EastAsianWidth.FULLWIDTH;
  }
}
