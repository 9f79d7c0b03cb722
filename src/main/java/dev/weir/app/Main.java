package dev.weir.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.cli.Terminal;
import dev.weir.cli.WeirCommand;
import dev.weir.home.WeirHome;
import dev.weir.problem.Cancellation;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** The entry point. It must not extend JavaFX's Application, which could not start from a jar. */
public final class Main {
  private static final int SECONDS_TO_STOP = 2;

  private Main() {}

  public static void main(String[] args) {
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, e) -> LoggerFactory.getLogger(Main.class).error("Uncaught in {}", thread, e));
    System.setErr(new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
    // Not System.out, which hides a closed pipe and a full disk.
    Terminal terminal =
        new Terminal(
            System.in,
            new FileOutputStream(FileDescriptor.out),
            System.err,
            Boolean.getBoolean("weir.terminal") || Terminal.console().isPresent());

    Cancellation cancellation = new Cancellation();
    CountDownLatch finished = new CountDownLatch(1);
    Runtime.getRuntime()
        .addShutdownHook(new Thread(() -> stop(terminal, cancellation, finished), "weir-stop"));
    int exitCode = 1;
    try {
      exitCode =
          new WeirCommand(WeirHome.locate(), terminal, new FxDesktop(), cancellation).execute(args);
    } finally {
      finished.countDown();
      System.exit(exitCode);
    }
  }

  /** On Ctrl-C or a kill, gives the command a moment to end its job and its output in order. */
  private static void stop(Terminal terminal, Cancellation cancellation, CountDownLatch finished) {
    if (finished.getCount() == 0 || terminal.isIdle()) {
      return;
    }
    cancellation.cancel();
    try {
      if (!finished.await(SECONDS_TO_STOP, TimeUnit.SECONDS)) {
        LoggerFactory.getLogger(Main.class).info("Exiting before the command has stopped");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
