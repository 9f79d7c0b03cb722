package dev.weir.home;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class SharedHomeTest {
  private static final int INCREMENTS = 100;

  private record Counter(int value) {}

  /** Prints its process id, counts, and exits when its input ends. */
  static final class OtherProcess {
    public static void main(String[] args) throws IOException {
      WeirHome home = new WeirHome(Path.of(args[0]));
      Files.writeString(home.tempDir().resolve("spool"), "rows");
      counter(home).update(same -> same);
      System.out.println(home.processId());
      count(home);
      System.in.readAllBytes();
    }

    private OtherProcess() {}
  }

  @TempDir Path dir;

  @Test
  void twoProcessesLoseNoUpdateAndCleanUpAfterThemselves() throws Exception {
    WeirHome home = new WeirHome(dir);
    Process other = startOther();
    String id = other.inputReader(UTF_8).readLine();
    count(home);
    other.getOutputStream().close();

    assertThat(other.waitFor()).isZero();
    assertThat(counter(home).read().value()).isEqualTo(2 * INCREMENTS);
    assertThat(dir.resolve("tmp").resolve(id)).doesNotExist();
  }

  @Test
  void onlyTheScratchFoldersOfDeadProcessesAreSwept() throws Exception {
    WeirHome home = new WeirHome(dir);
    Process living = startOther();
    Process killed = startOther();
    try {
      String livingId = living.inputReader(UTF_8).readLine();
      String killedId = killed.inputReader(UTF_8).readLine();
      Path stranger = Files.createDirectory(dir.resolve("tmp/not-ours"));
      killed.destroyForcibly().waitFor();

      Path tmp = home.tempDir().getParent();

      assertThat(home.isRunning(livingId)).isTrue();
      assertThat(home.isRunning(killedId)).isFalse();
      assertThat(tmp.resolve(livingId).resolve("spool")).exists();
      assertThat(tmp.resolve(killedId)).doesNotExist();
      assertThat(stranger).exists();
    } finally {
      living.destroyForcibly().waitFor();
    }
  }

  private Process startOther() throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder builder =
        new ProcessBuilder(java, "-Xmx128m", OtherProcess.class.getName(), dir.toString());
    builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    return builder.start();
  }

  private static void count(WeirHome home) {
    IntStream.range(0, INCREMENTS)
        .parallel()
        .forEach(i -> counter(home).update(c -> new Counter(c.value() + 1)));
  }

  private static StoredFile<Counter> counter(WeirHome home) {
    return home.file("counter.json", 1, Counter.class, new Counter(0));
  }
}
