package dev.weir.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.testing.TestBroker;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.functions.ScalarFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs {@code bin/weir} as users do: through a link, from a folder with spaces, in the C locale.
 */
@DisabledOnOs(OS.WINDOWS)
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LauncherIT {
  private record Run(int exitCode, String out, String err) {}

  private final List<Process> started = new ArrayList<>();
  private Path dir;
  private Path home;

  @BeforeEach
  void link(@TempDir Path temp) throws IOException {
    dir = Files.createDirectory(temp.resolve("my files"));
    home = dir.resolve("weir home");
    Files.createSymbolicLink(dir.resolve("weir"), Path.of("bin/weir").toAbsolutePath());
  }

  @AfterEach
  void cleanUp() throws IOException {
    started.forEach(process -> process.destroyForcibly().onExit().join());
    Files.delete(dir.resolve("weir"));
  }

  @Test
  void printsOnlyResultsAndKeepsEveryCharacter() throws Exception {
    // From a script, because this JVM's own locale could mangle an argument.
    Path script =
        Files.writeString(
            dir.resolve("run.sh"), "exec ./weir sql --format csv -e \"SELECT 'é札幌 *' AS t\"\n");

    assertThat(finish(start("sh", script.toString()))).isEqualTo(new Run(0, "t\né札幌 *\n", ""));
    assertThat(run("--version").out()).matches("weir \\d+\\.\\d+\\.\\d+.*\n");
    assertThat(run("sql", "--nonsense").exitCode()).isEqualTo(2);
  }

  /** Reaches Weir's classpath only through the home's lib folder. */
  public static final class Twice extends ScalarFunction {
    public Integer eval(Integer n) {
      return 2 * n;
    }
  }

  @Test
  void jarsInTheHomeJoinTheClasspath() throws Exception {
    String entry = Twice.class.getName().replace('.', '/') + ".class";
    Path jar = Files.createDirectories(home.resolve("lib")).resolve("my functions.jar");
    try (FileSystem zip = FileSystems.newFileSystem(jar, Map.of("create", "true"))) {
      for (String name : List.of(entry, entry.replace("$Twice", ""))) {
        Files.createDirectories(zip.getPath(name).getParent());
        Files.copy(Path.of("target/test-classes", name), zip.getPath(name));
      }
    }

    Run run =
        run(
            "sql",
            "--format",
            "csv",
            "-e",
            "CREATE TEMPORARY FUNCTION twice AS '%s'; SELECT twice(21) AS n"
                .formatted(Twice.class.getName()));

    assertThat(run).isEqualTo(new Run(0, "n\n42\n", ""));
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void saysWhenThereIsNoDisplay() throws Exception {
    Run run = run("demo");

    assertThat(run.err()).contains("DISPLAY is not set", "--no-window");
    assertThat(run.exitCode()).isEqualTo(1);
  }

  @Test
  void anotherProcessSeesTheDemoUntilItIsKilled() throws Exception {
    Process demo = start("./weir", "demo", "--no-window");
    assertThat(demo.inputReader(UTF_8).readLine()).isEqualTo("ready");
    ProcessHandle broker = demo.children().findFirst().orElseThrow();

    Run query =
        run(
            "sql",
            "--format",
            "jsonl",
            "-e",
            "SELECT COUNT(DISTINCT value_sku) AS n FROM demo.kafka.orders");
    assertThat(query).isEqualTo(new Run(0, "{\"n\":14}\n", ""));

    demo.destroyForcibly().waitFor();
    // A dead process that nobody has reaped yet counts as alive, but has no command any more.
    await().atMost(Duration.ofMinutes(1)).until(() -> broker.info().command().isEmpty());
    assertThat(run("ddl", "demo.kafka.orders").err()).contains("`demo` not found");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aLiveQueryOnAQuietTopicEndsWhenItsReaderLeaves() throws Exception {
    Process live = startLiveQuery("launcher-head");

    live.getInputStream().close();

    assertThat(live.waitFor()).isZero();
    assertThat(new String(live.getErrorStream().readAllBytes(), UTF_8)).doesNotContain("error");
  }

  @Test
  void aSignalCancelsTheQueryAndLeavesNoFiles() throws Exception {
    Process live = startLiveQuery("launcher-signal");

    live.toHandle().destroy();

    assertThat(finish(live).err()).contains("Cancelled.");
    assertThat(home.resolve("tmp")).isEmptyDirectory();
  }

  @Test
  void withNoKeychainAndNoTerminalASecretIsNamedAndNeverWritten() throws Exception {
    Run created =
        run(
            "sql",
            "-e",
            "CREATE CATALOG prod WITH ('type' = 'kafka', 'format' = 'json', 'properties.bootstrap.servers' = '%s', 'properties.ssl.key.password' = 'launcher-phrase')"
                .formatted(TestBroker.shared().bootstrapServers()));
    Run later = run("sql", "-e", "SHOW TABLES FROM prod.kafka");

    assertThat(created.err()).contains("lasts until Weir exits");
    assertThat(later.err()).contains("'properties.ssl.key.password'", "${env:NAME}");
    assertThat(later.exitCode()).isEqualTo(1);
    try (var files = Files.walk(home)) {
      assertThat(files.filter(Files::isRegularFile))
          .isNotEmpty()
          .allSatisfy(file -> assertThat(file).content(UTF_8).doesNotContain("launcher-phrase"));
    }
  }

  /** Returns once the topic's only row has been printed. */
  private Process startLiveQuery(String topic) throws IOException {
    TestBroker.shared().send(topic, "{\"n\":1}");
    Process live =
        start(
            "./weir",
            "sql",
            "--format",
            "jsonl",
            "-e",
            """
            CREATE CATALOG k WITH ('type' = 'kafka', 'format' = 'json', 'properties.bootstrap.servers' = '%s');
            SET 'execution.runtime-mode' = 'streaming';
            SELECT value_n FROM k.kafka.`%s`
            """
                .formatted(TestBroker.shared().bootstrapServers(), topic));
    assertThat(live.inputReader(UTF_8).readLine()).isEqualTo("{\"value_n\":1}");
    return live;
  }

  private Run run(String... args) throws Exception {
    List<String> command = new ArrayList<>(List.of("./weir"));
    command.addAll(List.of(args));
    return finish(start(command.toArray(String[]::new)));
  }

  private Process start(String... command) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command).directory(dir.toFile());
    builder.environment().remove("DISPLAY");
    builder
        .environment()
        .putAll(
            Map.of(
                "WEIR_HOME", home.toString(),
                "WEIR_KEYCHAIN", "off",
                "WEIR_CLASS_DATA", "off",
                "WEIR_OPTS", "-Xmx1g -XX:TieredStopAtLevel=1",
                "JAVA_HOME", System.getProperty("java.home"),
                "LC_ALL", "C"));
    Process process = builder.start();
    started.add(process);
    return process;
  }

  private static Run finish(Process process) throws Exception {
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Run(process.waitFor(), out, err);
  }
}
