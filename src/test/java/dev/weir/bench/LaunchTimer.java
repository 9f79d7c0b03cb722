package dev.weir.bench;

import dev.weir.home.WeirHome;
import dev.weir.queries.Draft;
import dev.weir.queries.Drafts;
import dev.weir.queries.Namespace;
import dev.weir.queries.ScriptKind;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.SystemUtils;
import org.awaitility.Awaitility;

/** Times {@code bin/weir} from its start until its log says that the first frame is out. */
final class LaunchTimer {
  private static final int RUNS = 5;
  private static final double TARGET_SECONDS = 2;

  private LaunchTimer() {}

  static void report(Path dir) throws IOException, InterruptedException {
    // The first run builds the class-data archive, as a user's first run does.
    launch(dir.resolve("warm-up"), "wait");
    report("Launch to usable, first start", dir.resolve("empty"), "background");
    var drafts = new Drafts(new WeirHome(dir.resolve("tabs")), ScriptKind.SQL);
    for (int i = 1; i <= 10; i++) {
      drafts.put(
          Draft.create("Query " + i, "SELECT 1 FROM t;\n".repeat(50), "", Namespace.DEFAULT));
    }
    drafts.release();
    report("Launch to usable, 10 tabs restored", dir.resolve("tabs"), "background");
    report("The same with no class-data archive", dir.resolve("tabs"), "off");
  }

  private static void report(String name, Path home, String classData)
      throws IOException, InterruptedException {
    double[] seconds = new double[RUNS];
    for (int run = 0; run < RUNS; run++) {
      seconds[run] = launch(home, classData);
    }
    Arrays.sort(seconds);
    double median = seconds[RUNS / 2];
    System.out.printf(
        "| %s | %.2f s | %.0f s%s |%n",
        name, median, TARGET_SECONDS, median > TARGET_SECONDS ? ", missed" : "");
  }

  private static double launch(Path home, String classData)
      throws IOException, InterruptedException {
    long before = timesUsable(home);
    var launcher = new ProcessBuilder(SystemUtils.IS_OS_WINDOWS ? "bin\\weir.cmd" : "bin/weir");
    launcher.environment().put("WEIR_HOME", home.toString());
    launcher.environment().put("WEIR_CLASS_DATA", classData);
    launcher.redirectError(ProcessBuilder.Redirect.INHERIT);
    long start = System.nanoTime();
    Process weir = launcher.start();
    try {
      Awaitility.await()
          .atMost(Duration.ofMinutes(5))
          .pollInterval(Duration.ofMillis(20))
          .failFast(() -> !weir.isAlive())
          .until(() -> timesUsable(home) > before);
      return (System.nanoTime() - start) / 1e9;
    } finally {
      weir.descendants().forEach(ProcessHandle::destroyForcibly);
      weir.destroyForcibly().waitFor();
    }
  }

  private static long timesUsable(Path home) throws IOException {
    File[] logs = home.resolve("logs").toFile().listFiles();
    long times = 0;
    for (File log : logs == null ? new File[0] : logs) {
      times += StringUtils.countMatches(Files.readString(log.toPath()), "The window is usable");
    }
    return times;
  }
}
