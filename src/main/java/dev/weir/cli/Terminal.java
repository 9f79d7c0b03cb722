package dev.weir.cli;

import dev.weir.connection.SecretPrompt;
import dev.weir.problem.Redactor;
import dev.weir.result.ScanProgress;
import java.io.Console;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;

/** The standard streams: results go to {@link #out}, and everything else to standard error. */
public final class Terminal implements SecretPrompt {
  private final InputStream in;
  private final OutputStream out;
  private final PrintStream err;
  private final boolean watched;
  private int progressLength;
  private volatile boolean idle;

  /**
   * Takes the streams as they are, and buffers nothing.
   *
   * @param watched whether standard error is a terminal, on which a line can be redrawn
   */
  public Terminal(InputStream in, OutputStream out, PrintStream err, boolean watched) {
    this.in = in;
    this.out = out;
    this.err = err;
    this.watched = watched;
  }

  /** Present if standard input and output are both a terminal. */
  public static Optional<Console> console() {
    return Optional.ofNullable(System.console());
  }

  InputStream in() {
    return in;
  }

  OutputStream out() {
    return out;
  }

  PrintStream err() {
    return err;
  }

  /** Whether the command only waits for the user, and so has nothing to finish before an exit. */
  public boolean isIdle() {
    return idle;
  }

  <T> T whileIdle(Supplier<T> input) {
    idle = true;
    try {
      return input.get();
    } finally {
      idle = false;
    }
  }

  void notice(String text) {
    say("note: " + text);
  }

  void error(String text) {
    say("error: " + text);
  }

  synchronized void say(String text) {
    clearProgress();
    err.println(harmless(text));
  }

  /** Messages quote topics' data, which must not send the terminal commands. */
  static String harmless(String text) {
    return Redactor.redact(text).replaceAll("[\\p{Cc}&&[^\n\t]]", "\uFFFD");
  }

  void progress(ScanProgress progress, double seconds) {
    String done =
        progress.fraction().isPresent()
            ? ", " + (int) (100 * progress.fraction().getAsDouble()) + "%"
            : "";
    String read =
        progress.messages() == 0
            ? "Running"
            : String.format(Locale.ROOT, "%,d messages%s", progress.messages(), done);
    progress(String.format(Locale.ROOT, "%s, %.1f s", read, seconds));
  }

  synchronized void progress(String line) {
    if (!watched) {
      return;
    }
    err.print("\r" + line + " ".repeat(Math.max(0, progressLength - line.length())));
    err.flush();
    progressLength = line.length();
  }

  synchronized void clearProgress() {
    if (progressLength > 0) {
      err.print("\r" + " ".repeat(progressLength) + "\r");
      err.flush();
      progressLength = 0;
    }
  }

  @Override
  public Optional<String> ask(String owner, String what) {
    clearProgress();
    return console()
        .map(console -> whileIdle(() -> console.readPassword("`%s` needs %s: ", owner, what)))
        .map(String::new)
        .filter(answer -> !answer.isEmpty());
  }
}
