package dev.weir.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.cli.Terminal;
import dev.weir.cli.WeirCommand;
import dev.weir.home.WeirHome;
import dev.weir.problem.Cancellation;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.LoggerFactory;

/** The entry point. It must not extend JavaFX's Application, which could not start from a jar. */
public final class Main {
  private static final int SECONDS_TO_STOP = 2;

  private Main() {}

  public static void main(String[] args) {
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, e) -> LoggerFactory.getLogger(Main.class).error("Uncaught in {}", thread, e));
    System.setErr(new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
    // Libraries print there, as Flink does with code that it cannot compile; stdout is for results.
    System.setOut(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
    // Not System.out, which hides a closed pipe and a full disk.
    Terminal terminal =
        new Terminal(
            System.in,
            new FileOutputStream(FileDescriptor.out),
            System.err,
            Boolean.getBoolean("weir.terminal") || Terminal.console().isPresent());

    Cancellation cancellation = new Cancellation();
    WeirCommand command =
        new WeirCommand(WeirHome.locate(), terminal, new FxDesktop(), cancellation);
    AtomicInteger signalled = new AtomicInteger();
    Signals.onStopRequest(
        exitCode -> {
          if (signalled.getAndSet(exitCode) == 0 && !terminal.isIdle()) {
            cancellation.cancel();
            awaitStop(command);
          }
          System.exit(exitCode);
        });
    int exitCode = 1;
    try {
      exitCode = command.execute(args);
    } finally {
      System.exit(signalled.get() == 0 ? exitCode : signalled.get());
    }
  }

  /** Gives the command a moment to end its job and its output in order, and so exit by itself. */
  private static void awaitStop(WeirCommand command) {
    try {
      boolean wasLanding;
      do {
        wasLanding = command.isLanding();
        TimeUnit.SECONDS.sleep(SECONDS_TO_STOP);
      } while (wasLanding);
      LoggerFactory.getLogger(Main.class).info("Exiting before the command has stopped");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
