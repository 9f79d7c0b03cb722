package dev.weir.pipeline.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.app.Main;
import dev.weir.testing.TestBroker;
import dev.weir.testing.TestLake;
import dev.weir.testing.TestSql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.paimon.Snapshot;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Kills {@code weir ingest} at random points. -Dweir.kills=50 and -Dweir.seed=7 try harder. */
@Timeout(900)
class KillTest {
  private static final int KILLS = Integer.getInteger("weir.kills", 4);
  private static final int CHECKPOINT_MILLIS = 300;

  @TempDir Path dir;
  private final Random random = new Random(Long.getLong("weir.seed", 21));
  private final List<String> logs = new ArrayList<>();
  private final Map<Integer, Integer> latestByKey = new HashMap<>();
  private TestLake lake;
  private String appended;
  private String keyed;
  private Process process;

  @AfterEach
  void endProcess() {
    process.destroyForcibly().onExit().join();
  }

  @Test
  void noRowIsLostOrDoubled() throws Exception {
    lake = new TestLake(dir.resolve("lake"));
    appended = TestSql.emptyTopic(3, Map.of());
    keyed = TestSql.emptyTopic(3, Map.of());
    var writer = Executors.newSingleThreadScheduledExecutor();
    produce();
    var producing = writer.scheduleWithFixedDelay(this::produce, 0, 25, TimeUnit.MILLISECONDS);
    try {
      start(false);
      await()
          .atMost(Duration.ofSeconds(90))
          .until(() -> Files.exists(dir.resolve("lake/default.db")));
      process.destroyForcibly().waitFor();
      for (int kill = 0; kill < KILLS; kill++) {
        startAndAwaitCommit();
        Thread.sleep(random.nextInt(2 * CHECKPOINT_MILLIS));
        process.destroyForcibly().waitFor();
      }
      startAndAwaitCommit();
      process.destroy();
      process.waitFor();
      assertThat(output()).contains("Stopped: ");
      assertThat(producing.isDone()).isFalse();
    } finally {
      writer.shutdown();
      assertThat(writer.awaitTermination(30, TimeUnit.SECONDS)).isTrue();
    }

    start(true);

    assertThat(process.waitFor()).as(output()).isZero();
    assertThat(lake.schema(appended)).contains("drift STRING", "extra2 BIGINT");
    assertThat(lake.rows(appended, "n").stream().sorted().toList())
        .isEqualTo(logs.stream().sorted().toList());
    assertThat(lake.rows(keyed, "id", "n"))
        .containsExactlyInAnyOrderElementsOf(
            latestByKey.entrySet().stream()
                .map(row -> row.getKey() + "|" + row.getValue())
                .toList());
  }

  /** A column is added every second or so, and one drifts from BIGINT to STRING. */
  private void produce() {
    var records = new ArrayList<ProducerRecord<byte[], byte[]>>();
    for (int i = 0; i < 10; i++) {
      int n = logs.size();
      int id = n % 101;
      String drift = n < 3_000 ? "1" : n < 6_000 ? "1.5" : "'text'";
      String value = "{'id':%d,'n':%d,'drift':%s,'extra%d':1}".formatted(id, n, drift, n / 300);
      records.add(TestSql.record(appended, n % 3, null, value));
      records.add(TestSql.record(keyed, id % 3, null, value));
      logs.add(String.valueOf(n));
      latestByKey.put(id, n);
    }
    TestBroker.shared().send(records);
  }

  private void startAndAwaitCommit() throws IOException {
    long before = snapshot();
    start(false);
    // The first commit may be the last run's, made up for.
    await()
        .atMost(Duration.ofSeconds(90))
        .ignoreExceptions()
        .failFast(() -> assertThat(process.isAlive()).as(output()).isTrue())
        .until(() -> snapshot() > before + 1);
  }

  private long snapshot() {
    Path table = dir.resolve("lake/default.db").resolve(appended).resolve("snapshot");
    return Files.exists(table)
        ? lake.table(appended).latestSnapshot().map(Snapshot::id).orElse(0L)
        : 0;
  }

  private void start(boolean bounded) throws IOException {
    String yaml =
        lake.yaml(appended + ";" + keyed)
            + """
            transform:
              - source-table: %s
                primary-keys: id
            pipeline:
              parallelism: %d
              execution.checkpointing.interval: %d ms
            """
                .formatted(keyed, 1 + random.nextInt(3), CHECKPOINT_MILLIS);
    Path file =
        Files.writeString(dir.resolve("logs.yaml"), bounded ? TestLake.bounded(yaml) : yaml);
    var builder =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@bin/jvm.options",
                "-Xmx1g",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "ingest",
                file.toString())
            .redirectErrorStream(true)
            .redirectOutput(dir.resolve("output").toFile());
    builder.environment().put("WEIR_HOME", dir.resolve("home").toString());
    process = builder.start();
  }

  private String output() throws IOException {
    return Files.readString(dir.resolve("output"));
  }
}
