package dev.weir.ui.results;

import dev.weir.problem.Cancellation;
import dev.weir.problem.ProblemException;
import dev.weir.result.FileReplacement;
import dev.weir.result.OutputOptions;
import dev.weir.result.RowFormat;
import dev.weir.result.RowSet;
import dev.weir.result.RowSink;
import dev.weir.result.RowWriter;
import dev.weir.ui.support.Background;
import dev.weir.ui.support.Latest;
import dev.weir.ui.support.Texts;
import dev.weir.ui.support.grid.GridCopy;
import dev.weir.ui.support.grid.GridRange;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** Copies and exports rows, in the background and with their whole values. */
final class ExportViewModel {
  private static final Texts TEXTS = Texts.of(ExportViewModel.class);
  private static final int ROWS_PER_REPORT = 20_000;

  /**
   * @param notices what the user should know beyond the summary
   */
  record Report(String summary, List<String> notices) {}

  record Copied(String text, Report report) {}

  final BooleanProperty exact = new SimpleBooleanProperty();
  final BooleanProperty exporting = new SimpleBooleanProperty();
  final StringProperty progress = new SimpleStringProperty("");

  private final Background background;
  private final Latest copying;
  private final Consumer<ProblemException> problems;
  private Cancellation export = new Cancellation();

  ExportViewModel(Background background, Consumer<ProblemException> problems) {
    this.background = background;
    this.copying = new Latest(background);
    this.problems = problems;
  }

  /** Copies the selected cells, or with no selection every row that is shown. */
  void copy(
      Result result, RowSet rows, GridRange selected, RowFormat format, Consumer<Copied> done) {
    var options = new OutputOptions(result.zone, exact.get(), false);
    copying.run(
        cancellation -> {
          GridCopy copy =
              GridCopy.of(result.columns, rows, selected, format, options, cancellation);
          String summary =
              copy.rows().isEmpty()
                  ? TEXTS.get("copied.value")
                  : TEXTS.count("copied", copy.rows().getAsInt());
          return new Copied(copy.text(), new Report(summary, copy.notices()));
        },
        done,
        problems);
  }

  /**
   * @param only the rows to write, or null for every row of the result
   */
  void export(
      Result result, @Nullable RowSet only, RowFormat format, Path file, Consumer<Report> done) {
    var options = new OutputOptions(result.zone, exact.get(), false);
    var cancellation = new Cancellation();
    export = cancellation;
    exporting.set(true);
    progress.set(TEXTS.get("exporting", 0));
    result.retain();
    background.run(
        cancellation,
        stop -> {
          try {
            return FileReplacement.replace(
                file,
                out -> write(result, only, format.open(out, result.columns, options), file, stop));
          } finally {
            result.release();
          }
        },
        report -> {
          exporting.set(false);
          done.accept(report);
        },
        problem -> {
          exporting.set(false);
          problems.accept(problem);
        });
  }

  private Report write(
      Result result, @Nullable RowSet only, RowWriter writer, Path file, Cancellation cancellation)
      throws IOException {
    RowSet held = result.store.snapshot();
    long expected = only == null ? held.total() : only.size();
    var written = new AtomicLong();
    RowSink sink =
        row -> {
          cancellation.throwIfCancelled();
          writer.write(row);
          if (written.incrementAndGet() % ROWS_PER_REPORT == 0) {
            String text = TEXTS.get("exporting", 100 * written.get() / Math.max(1, expected));
            background.later(cancellation, () -> progress.set(text));
          }
        };
    if (only == null) {
      result.store.replay(sink);
    } else {
      for (int i = 0; i < only.size(); i++) {
        sink.write(only.row(i));
      }
    }
    List<String> notices = new ArrayList<>(writer.finish());
    if (result.isLive() && held.size() < held.total()) {
      notices.add(TEXTS.get("partial.live", held.size(), held.total()));
    }
    cancellation.throwIfCancelled();
    String rows = TEXTS.count("rows", written.get());
    return new Report(TEXTS.get("exported", rows, file.getFileName()), notices);
  }

  void cancelExport() {
    export.cancel();
    exporting.set(false);
  }
}
