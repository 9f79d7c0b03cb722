package dev.weir.result;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** The forms in which a result can be written. Text is UTF-8 and lines end in LF. */
public enum RowFormat {
  TABLE,
  CSV,
  TSV,
  JSONL,
  JSON,
  MARKDOWN,
  XLSX;

  public RowWriter open(OutputStream out, List<ResultColumn> columns, OutputOptions options)
      throws IOException {
    return options.changeKinds()
        ? new ChangeKindWriter(writer(out, ChangeKindWriter.withKind(columns), options))
        : writer(out, columns, options);
  }

  private RowWriter writer(OutputStream out, List<ResultColumn> columns, OutputOptions options)
      throws IOException {
    var text = new ValueText(options.zone());
    return switch (this) {
      case TABLE -> new TableWriter(out, columns, text);
      case CSV -> new DelimitedWriter(out, columns, text, ',', options.exact());
      case TSV -> new DelimitedWriter(out, columns, text, '\t', options.exact());
      case JSONL -> new JsonWriter(out, columns, text, false);
      case JSON -> new JsonWriter(out, columns, text, true);
      case MARKDOWN -> new MarkdownWriter(out, columns, text);
      case XLSX -> new XlsxWriter(out, columns, text, XlsxWriter.ROWS_PER_SHEET);
    };
  }
}
