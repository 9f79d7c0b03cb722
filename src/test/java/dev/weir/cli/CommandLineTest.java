package dev.weir.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.home.WeirHome;
import dev.weir.problem.Cancellation;
import dev.weir.testing.TestBroker;
import dev.weir.testing.TestLake;
import dev.weir.testing.TestSql;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands, run inside the test's JVM. {@link LauncherIT} covers what needs a process. */
class CommandLineTest {
  private record Run(int exitCode, String out, String err) {}

  @TempDir Path dir;
  private String input = "";
  private OutputStream out;

  private Run weir(String... args) {
    ByteArrayOutputStream results = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            out == null ? results : out,
            new PrintStream(err, true, UTF_8),
            false);
    int exitCode =
        new WeirCommand(new WeirHome(dir.resolve("home")), terminal, null, new Cancellation())
            .execute(args);
    return new Run(exitCode, results.toString(UTF_8), err.toString(UTF_8));
  }

  @ParameterizedTest
  @CsvSource({"weir ing, ingest", "weir sql --format j, jsonl", "weir ingest --dr, --dry-run"})
  @EnabledOnOs(OS.LINUX)
  void bashCompletesCommandsOptionsAndValues(String typed, String offered) throws Exception {
    Path script = Files.writeString(dir.resolve("completion"), weir("completion").out());
    String pressTab =
        """
        source "$0"; COMP_LINE=$1; COMP_WORDS=($1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _complete_weir; echo "${COMPREPLY[@]}"
        """;

    Process bash = new ProcessBuilder("bash", "-c", pressTab, script.toString(), typed).start();

    assertThat(bash.inputReader(UTF_8).lines()).containsExactly(offered);
  }

  @Test
  void runsTextsFilesAndInputInTheOrderGiven() throws IOException {
    Path file =
        Files.writeString(
            dir.resolve("two.sql"), "\uFEFF-- saved on Windows\r\n\r\nSELECT 2 AS n;\r\n");
    input = "SELECT 3 AS n";

    Run run =
        weir(
            "sql",
            "--format",
            "jsonl",
            "--timing",
            "-e",
            "-- first\nSET 'a' = 'b'; SELECT 1 AS n",
            "-f",
            file.toString(),
            "-f",
            "-",
            "-e",
            "SELECT 4 AS n");

    assertThat(run.out()).isEqualTo("{\"n\":1}\n{\"n\":2}\n{\"n\":3}\n{\"n\":4}\n");
    assertThat(run.err().lines().filter(line -> line.matches("time: \\d+\\.\\d{3} s"))).hasSize(5);
    assertThat(run.exitCode()).isZero();
  }

  @Test
  void stopsAtTheFirstErrorAndPointsAtIt() {
    input = "SELECT 1 AS n;\n\nSELECT\t'札幌', nope FROM (VALUES (1)) t(a);\nSELECT 2 AS n;";

    Run run = weir("sql", "--format", "csv");

    assertThat(run.out()).isEqualTo("n\n1\n");
    assertThat(run.err().lines())
        .endsWith(
            "  at standard input, line 3, column 14",
            "  3 | SELECT '札幌', nope FROM (VALUES (1)) t(a);",
            "                     ^^^^");
    assertThat(run.exitCode()).isEqualTo(1);
  }

  @Test
  void anErrorDoesNotQuoteAStatementThatHoldsASecret() {
    Run run =
        weir(
            "sql",
            "-e",
            "CREATE CATALOG c WITH ('type' 'kafka', 'properties.ssl.key.password' = 'typo-phrase')");

    assertThat(run.err()).contains("line 1, column").doesNotContain("typo-phrase");
  }

  @Test
  void guardsFormulasInCsvUnlessExact() {
    String query = "SELECT '=1+1' AS t, -5 AS n";

    Run guarded = weir("sql", "--format", "CSV", "-e", query);
    assertThat(guarded.out()).isEqualTo("t,n\n'=1+1,-5\n");
    assertThat(guarded.err()).contains("--exact");
    assertThat(weir("sql", "--format", "csv", "--exact", "-e", query))
        .isEqualTo(new Run(0, "t,n\n=1+1,-5\n", ""));
  }

  @Test
  void aScriptThatCannotBeReadFailsBeforeAnythingRuns() throws IOException {
    Path wide = Files.writeString(dir.resolve("wide.sql"), "SELECT 1", UTF_16);

    assertThat(weir("sql", "-e", "SELECT 1", "-f", "missing.sql"))
        .isEqualTo(
            new Run(
                1,
                "",
                "error: Cannot read missing.sql: no such file or folder."
                    + System.lineSeparator()));
    assertThat(weir("sql", "-f", wide.toString()).err()).contains("not UTF-8");
  }

  @Test
  void aFullDiskIsAFailure() {
    out =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            throw new IOException("No space left on device");
          }
        };

    Run run = weir("sql", "-e", "SELECT 1");

    assertThat(run.err()).contains("Cannot write the result: No space left on device");
    assertThat(run.exitCode()).isEqualTo(1);
  }

  @Test
  void printsTheDdlOfATopicWithDotsFromARememberedCatalog() {
    TestBroker broker = TestBroker.shared();
    broker.send("cli.pay.events-v2", "{\"n\":1}");
    Run created =
        weir(
            "sql",
            "-e",
            "CREATE CATALOG `eu.prod` WITH ('type' = 'kafka', 'format' = 'json', 'properties.bootstrap.servers' = '%s')"
                .formatted(broker.bootstrapServers()));
    assertThat(created).isEqualTo(new Run(0, "", ""));

    Run plain = weir("ddl", "`eu.prod`.kafka.cli.pay.events-v2", "--target", "flink");
    Run withView = weir("ddl", "`eu.prod`.`kafka`.`cli.pay.events-v2`", "--with-view");

    assertThat(plain.out())
        .contains("CREATE TABLE", "'cli.pay.events-v2'")
        .doesNotContain("CREATE VIEW");
    assertThat(withView.out()).contains("CREATE VIEW", "value_n");
  }

  @Test
  void aDryRunShowsWhatIngestThenDoes() throws IOException {
    String topic = TestSql.topic("{'id':1,'note':'first'}", "plain text");
    var lake = new TestLake(dir.resolve("lake"));
    Path file = Files.writeString(dir.resolve("logs.yaml"), TestLake.bounded(lake.yaml(topic)));

    Run dry = weir("ingest", file.toString(), "--dry-run");
    assertThat(dry.out())
        .contains(topic + ": created", "BIGINT", "first", "would stop the pipeline", "offset 1");
    assertThat(dir.resolve("lake")).doesNotExist();
    assertThat(dir.resolve("home/pipelines")).doesNotExist();

    Run stopped = weir("ingest", file.toString());
    assertThat(stopped.exitCode()).isEqualTo(1);
    assertThat(stopped.err()).containsOnlyOnce("offset 1").contains("ingestion.ignore-errors");

    Files.writeString(file, TestLake.bounded(lake.yaml(topic, "ingestion.ignore-errors: true")));
    Run drained = weir("ingest", file.toString());
    assertThat(drained.err())
        .contains("Drained: 2 messages read, 1 row written, 1 message rejected");
    assertThat(drained.out()).isEmpty();
    assertThat(weir("ingest", file.toString(), "--restart").err()).contains("give --append");
    assertThat(lake.rows(topic)).containsExactly("1|first");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ingest",
        "sqll",
        "sql --format xml",
        "sql -e",
        "sql --timming",
        "ddl",
        "ddl demo.orders",
        "ddl a.b.c --target oracle"
      })
  void wrongUsageExitsWithTwo(String command) {
    Run run = weir(command.split(" ", -1));

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).startsWith("error: ").contains("--help");
  }

  @Test
  void helpGoesToStandardOutput() {
    assertThat(weir("--help").out()).contains("sql", "ddl", "demo", "Exit codes");
    assertThat(weir("sql", "--help").out()).contains("--format", "--timing", "Examples");
  }
}
