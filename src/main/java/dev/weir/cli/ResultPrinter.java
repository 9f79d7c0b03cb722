package dev.weir.cli;

import dev.weir.home.WeirHome;
import dev.weir.problem.Cancellation;
import dev.weir.result.OutputOptions;
import dev.weir.result.ResultColumn;
import dev.weir.result.ResultListener;
import dev.weir.result.ResultRow;
import dev.weir.result.RowFormat;
import dev.weir.result.RowWriter;
import dev.weir.result.ScanProgress;
import dev.weir.result.SpooledOutput;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints one statement's result: a live one as it comes, any other once it is final. */
final class ResultPrinter implements ResultListener, AutoCloseable {
  /** Quicker statements are over before progress could be read. */
  private static final double QUIET_SECONDS = 0.5;

  private interface Output {
    void write() throws IOException;
  }

  private final Terminal terminal;
  private final RowFormat format;
  private final OutputOptions options;
  private final SpooledOutput spooled;
  private final Cancellation statement;
  private final long startNanos = System.nanoTime();
  private @Nullable RowWriter live;
  private @Nullable IOException writeFailure;
  private boolean updating;
  private boolean readerLeft;

  /** Cancels {@code statement} when its rows can no longer be written. */
  ResultPrinter(
      Terminal terminal,
      WeirHome home,
      RowFormat format,
      OutputOptions options,
      Cancellation statement) {
    this.terminal = terminal;
    this.format = format;
    this.options = options;
    this.spooled = new SpooledOutput(home.tempDir(), format, options);
    this.statement = statement;
  }

  @Override
  public void updating() {
    updating = true;
  }

  @Override
  public void columns(List<ResultColumn> columns, boolean isLive) {
    if (isLive) {
      OutputOptions withKinds = new OutputOptions(options.zone(), options.exact(), updating);
      print(() -> live = format.open(terminal.out(), columns, withKinds));
    } else {
      spooled.columns(columns);
    }
  }

  @Override
  public void rows(List<ResultRow> rows) {
    RowWriter writer = live;
    if (writer == null) {
      spooled.rows(rows);
      return;
    }
    print(
        () -> {
          for (ResultRow row : rows) {
            writer.write(row);
          }
          writer.flush();
        });
  }

  @Override
  public void notice(String text) {
    terminal.notice(text);
  }

  @Override
  public void progress(ScanProgress progress) {
    if (live != null && Pipe.isClosed(terminal.out())) {
      stopWriting();
    } else if (seconds() > QUIET_SECONDS) {
      terminal.progress(progress, seconds());
    }
  }

  /** Completes the output of a statement that ran to its end, or of a live one that was stopped. */
  void finish() {
    RowWriter writer = live;
    if (writer != null) {
      print(() -> report(writer.finish()));
    } else if (!statement.isCancelled()) {
      print(() -> report(spooled.deliver(terminal.out())));
    }
    if (writeFailure != null) {
      Pipe.failUnlessClosed(writeFailure);
    }
  }

  double seconds() {
    return (System.nanoTime() - startNanos) / 1e9;
  }

  @Override
  public void close() {
    terminal.clearProgress();
    spooled.close();
  }

  private void report(List<String> notices) {
    notices.forEach(notice -> terminal.notice(notice + " --exact turns that off."));
  }

  private void print(Output output) {
    if (readerLeft) {
      return;
    }
    terminal.clearProgress();
    try {
      output.write();
    } catch (IOException e) {
      writeFailure = e;
      stopWriting();
    }
  }

  private void stopWriting() {
    readerLeft = true;
    statement.cancel();
  }
}
