package dev.weir.pipeline.yaml;

import static dev.weir.testing.TestSql.record;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weir.pipeline.plan.StartOptions;
import dev.weir.pipeline.run.PipelineRun;
import dev.weir.pipeline.status.RunStatus;
import dev.weir.testing.RestCatalogServer;
import dev.weir.testing.TestBroker;
import dev.weir.testing.TestLake;
import dev.weir.testing.TestSql;
import dev.weir.testing.sls.LogGroup;
import dev.weir.testing.sls.SlsServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs every pipeline of the vendor's manual with only its addresses, names and credentials
 * changed. They run side by side, since each waits for its first checkpoint.
 */
class VendorManualTest {
  private static final Path MANUAL = Path.of("../shared/vendor-docs/log-ingestion.ja.txt");

  /** From `source:` on, until a line that is neither YAML nor blank. */
  private static final Pattern EXAMPLE =
      Pattern.compile("(?m)^ *source:\\n(?:(?:[ #].*|[a-z]+:|)\\n)++");

  private static final String BROKEN = "{'id':";
  private static final String CANAL =
      "{'database':'shop','table':'items','pkNames':['id'],'isDdl':false,'type':'%s',"
          + "'sqlType':{'id':4,'price':3},'mysqlType':{'id':'int unsigned','price':'decimal(6,2)'},"
          + "'data':[%s]}";

  @TempDir Path dir;
  private final List<AutoCloseable> opened = new ArrayList<>();
  private final List<Run> runs = new ArrayList<>();

  /** One example, on a topic or logstore and a lake of its own. */
  private final class Run {
    final String example;
    final String topic = TestSql.emptyTopic(3, Map.of());
    final Path folder = dir.resolve(topic);
    final TestLake lake = new TestLake(folder);
    final List<Runnable> checks = new ArrayList<>();
    SlsServer logs;
    PipelineRun job;

    Run(String example) {
      this.example = example;
      runs.add(this);
    }

    Run given(String... values) {
      TestBroker.shared().send(Stream.of(values).map(v -> record(topic, 0, null, v)).toList());
      return this;
    }

    Run start() throws IOException {
      var catalog = new RestCatalogServer(folder);
      opened.add(catalog);
      StringBuilder credentials = new StringBuilder("$0");
      catalog
          .dlfOptions()
          .forEach(
              (name, value) ->
                  credentials.append(name.startsWith("dlf.") ? "\n$1" + name + ": " + value : ""));
      String yaml =
          example
              .replace("localhost:9092", TestBroker.shared().bootstrapServers())
              .replace("topic: test_topic", "topic: " + topic)
              .replace("source-table: test_topic", "source-table: " + topic)
              .replace("test_group", topic)
              .replace("dlf_uri", catalog.uri())
              .replace("your_warehouse", RestCatalogServer.WAREHOUSE)
              .replaceAll("( *catalog.properties.)token.provider: dlf", credentials.toString());
      if (example.contains("type: sls")) {
        logs = new SlsServer("test_pj", "test_log", 2);
        opened.add(logs);
        yaml =
            yaml.replace("endpoint: localhost", "endpoint: " + logs.endpoint())
                .replace("access_key", SlsServer.ACCESS_KEY);
      }
      job = lake.start(yaml, StartOptions.SAFE);
      return this;
    }

    Run lands(String table, String schema, String... rows) {
      checks.add(
          () -> {
            assertThat(lake.schema(table)).containsExactlyInAnyOrder(schema.split(", (?!\\d)", -1));
            String[] columns =
                Stream.of(schema.split(", (?!\\d)", -1))
                    .map(c -> c.split(" ", 2)[0])
                    .toArray(String[]::new);
            assertThat(lake.rows(table, columns)).containsExactlyInAnyOrder(rows);
            assertThat(lake.table(table).options())
                .containsEntry("deletion-vectors.enabled", "true");
          });
      return this;
    }

    Run counts(long messages, long rejected) {
      checks.add(
          () -> {
            assertThat(job.status().counts().messages()).isEqualTo(messages);
            assertThat(job.status().counts().rejected()).isEqualTo(rejected);
          });
      return this;
    }
  }

  @Test
  void everyExampleLandsTheRowsThatTheManualDescribes() throws IOException {
    assumeTrue(Files.exists(MANUAL));
    String manual = Files.readString(MANUAL);
    List<String> examples = EXAMPLE.matcher(manual).results().map(MatchResult::group).toList();
    assertThat(examples)
        .hasSize((int) manual.lines().filter(line -> line.strip().equals("sink:")).count());

    for (String example : examples) {
      Run run = new Run(example);
      if (example.contains("type: sls")) {
        runOnLogs(run);
      } else {
        runOnTopic(run);
      }
    }

    for (Run run : runs) {
      await(run.example)
          .atMost(Duration.ofSeconds(40))
          .failFast(() -> assertThat(run.job.status().failure()).isNull())
          .untilAsserted(() -> run.checks.forEach(Runnable::run));
    }
  }

  private void runOnTopic(Run run) throws IOException {
    String routed = "test_database.test_topic";
    String example = run.example;
    if (example.contains("key.fields-prefix")) {
      TestBroker.shared()
          .send(List.of(record(run.topic, 0, "{'id':1,'name':'a'}", "{'id':2,'price':1.5}")));
      run.lands(
          routed, "key_id BIGINT, key_name STRING, val_id BIGINT, val_price DOUBLE", "1|a|2|1.5");
    } else if (example.contains("metadata.list")) {
      TestBroker.shared()
          .send(
              IntStream.range(0, 309)
                  .mapToObj(i -> record(run.topic, i % 3, null, "{'n':" + i + "}"))
                  .toList());
      run.lands(routed, "n BIGINT", "305", "308").counts(309, 0);
    } else if (example.contains("primitive-as-string")) {
      run.given("{'id':1,'price':1.50,'ok':true}")
          .lands(routed, "id STRING, price STRING, ok STRING", "1|1.50|true");
    } else if (example.contains("initial-schemas")) {
      run.given("{'db':'db1','table':'t1','id':1,'name':'a'}", "{'db':'db1','table':'t2','id':2}")
          .lands("db1.t1", "id BIGINT, name VARCHAR(10), db STRING, table STRING", "1|a|db1|t1")
          .lands("db1.t2", "id BIGINT, db STRING, table STRING", "2|db1|t2");
    } else if (example.contains("fixed-types")) {
      run.given("{'id':'1','name':'a','n':5}", "{'id':2,'name':'longer than ten'}")
          .lands(routed, "id BIGINT, name VARCHAR(10), n BIGINT", "1|a|5")
          .counts(2, 1);
    } else if (example.contains("canal-json")) {
      run.given(
          CANAL.formatted("INSERT", "{'id':'1','price':'1.50'},{'id':'2','price':'2.00'}"),
          CANAL.formatted("DELETE", "{'id':'2','price':'2.00'}"));
      if (example.contains("MYSQL_TYPE")) {
        run.lands("shop.items", "id BIGINT, price DECIMAL(6, 2)", "1|1.50");
      } else {
        run.lands("shop.items", "id INT, price DECIMAL(38, 18)", "1|1.500000000000000000");
      }
    } else {
      run.given("{'id':1}", BROKEN, "{'id':2,'added':'x'}")
          .lands(routed, "id BIGINT, added STRING", "1|NULL", "2|x")
          .counts(3, 1);
    }
    run.start();
  }

  /** A logstore is read from the start of the job on. */
  private void runOnLogs(Run run) throws IOException {
    run.start()
        .logs
        .put(1, LogGroup.of(Instant.now().plusSeconds(1), List.of(Map.of("status", "200"))));
    run.counts(1, 0);
    if (run.example.contains("filter:")) {
      // Tags are JSON text, which is never "test".
      run.checks.add(() -> assertThat(run.job.status().counts().rows()).isZero());
    } else {
      run.lands("test_pj.test_log", "status STRING", "200");
    }
  }

  @AfterEach
  void stop() throws Exception {
    List<PipelineRun> jobs = runs.stream().map(run -> run.job).filter(job -> job != null).toList();
    jobs.forEach(PipelineRun::stop);
    List<RunStatus.State> ends = jobs.stream().map(job -> TestLake.end(job).state()).toList();
    for (AutoCloseable server : opened) {
      server.close();
    }
    assertThat(ends).allMatch(RunStatus.State.STOPPED::equals);
  }
}
