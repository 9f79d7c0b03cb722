package dev.weir.result;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A GitHub-style table in which values stay text. NULL is in italics. */
final class MarkdownWriter extends LineWriter {
  // An underscore inside a word is not markup.
  private static final Pattern MARKUP =
      Pattern.compile("[\\\\|`*~<\\[&$]|(?<![\\p{L}\\p{N}])_|_(?![\\p{L}\\p{N}])");
  private static final Pattern LINE_BREAK = Pattern.compile("\\R");

  private final ValueText text;

  MarkdownWriter(OutputStream out, List<ResultColumn> columns, ValueText text) throws IOException {
    super(out);
    this.text = text;
    writeLine(columns.stream().map(ResultColumn::name).toList());
    writeLine(columns.stream().map(column -> isNumeric(column) ? "---:" : "---").toList());
  }

  @Override
  public void write(ResultRow row) throws IOException {
    writeLine(row.values());
  }

  private void writeLine(List<? extends @Nullable Object> values) throws IOException {
    line.append('|');
    for (Object value : values) {
      line.append(' ').append(value == null ? "*NULL*" : escape(text.of(value))).append(" |");
    }
    endLine();
  }

  private static String escape(String cell) {
    return LINE_BREAK.matcher(MARKUP.matcher(cell).replaceAll("\\\\$0")).replaceAll("<br>");
  }
}
