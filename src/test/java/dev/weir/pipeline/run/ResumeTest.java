package dev.weir.pipeline.run;

import static dev.weir.testing.TestSql.send;
import static dev.weir.testing.TestSql.topic;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.weir.pipeline.plan.RefusedException;
import dev.weir.pipeline.plan.StartOptions;
import dev.weir.pipeline.status.RunStatus;
import dev.weir.testing.TestBroker;
import dev.weir.testing.TestLake;
import dev.weir.testing.TestSql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResumeTest {
  private static final StartOptions APPEND = new StartOptions(true, false);
  private static final String QUICK = "pipeline:\n  execution.checkpointing.interval: 200 ms\n";

  private TestLake lake;

  @BeforeEach
  void open(@TempDir Path warehouse) {
    lake = new TestLake(warehouse.resolve("my lake"));
  }

  @Test
  void eachDrainGoesOnFromTheLastAtAnyParallelism() {
    String first = topic("{'n':1}");
    String added = topic("{'n':10}");
    String group = TestSql.uniqueName();
    String option = "properties.group.id: " + group;
    lake.drain(lake.yaml(first, option));
    assertThat(lake.drain(lake.yaml(first, option)).counts().messages()).isZero();

    send(first, "{'n':2}");
    lake.drain(lake.yaml(first + ";" + added, option) + "pipeline:\n  parallelism: 3\n");

    send(added, "{'n':11}");
    lake.drain(lake.yaml(first, option));
    assertThat(lake.rows(added)).containsExactly("10");
    lake.drain(lake.yaml(first + ";" + added, option));

    assertThat(lake.rows(first)).containsExactlyInAnyOrder("1", "2");
    assertThat(lake.rows(added)).containsExactlyInAnyOrder("10", "11");
    var admin = TestBroker.shared().admin();
    assertThat(
            TestBroker.join(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata()))
        .extractingByKey(new TopicPartition(first, 0))
        .matches(committed -> committed.offset() == 2);
    TestBroker.join(admin.deleteConsumerGroups(List.of(group)).all());
  }

  @Test
  void aLiveRunFindsNewPartitionsRefusesATwinAndStopsCleanly() {
    String topic = topic("{'n':0}");
    String yaml =
        lake.yaml(
                topic,
                "scan.startup.mode: latest-offset",
                "scan.topic-partition-discovery.interval: 100 ms")
            + QUICK;
    PipelineRun run = lake.start(yaml, StartOptions.SAFE);
    send(topic, "{'n':1}");
    TestBroker.join(
        TestBroker.shared()
            .admin()
            .createPartitions(Map.of(topic, NewPartitions.increaseTo(2)))
            .all());
    try (var producer = TestBroker.shared().newProducer(Map.of())) {
      TestBroker.join(producer.send(TestSql.record(topic, 1, null, "{'n':2}")));
    }

    assertThatThrownBy(() -> lake.start(yaml, APPEND)).hasMessageContaining("already running");
    await()
        .atMost(Duration.ofSeconds(60))
        .untilAsserted(() -> assertThat(lake.rows(topic)).containsExactlyInAnyOrder("1", "2"));
    run.stop();
    assertThat(TestLake.end(run).state()).isEqualTo(RunStatus.State.STOPPED);

    send(topic, "{'n':3}");
    lake.drain(yaml);
    assertThat(lake.rows(topic)).containsExactlyInAnyOrder("1", "2", "3");
  }

  @Test
  void twinsThatBeganOnAnEmptyTopicDoNotBothLand() {
    String topic = TestSql.emptyTopic(1, Map.of());
    String yaml =
        lake.yaml(topic, "json.decode.parser-table-id.fields: t")
            + "pipeline:\n  execution.checkpointing.interval: 1 h\n";
    List<PipelineRun> runs =
        List.of(
            lake.start(yaml, StartOptions.SAFE),
            lake.start("# a copy\n" + yaml, StartOptions.SAFE));
    send(topic, "{'t':'logs'}");

    await()
        .atMost(Duration.ofSeconds(60))
        .until(() -> runs.stream().anyMatch(run -> run.ended().isDone()));
    runs.forEach(PipelineRun::stop);

    assertThat(runs)
        .map(run -> TestLake.end(run).state())
        .containsExactlyInAnyOrder(RunStatus.State.STOPPED, RunStatus.State.FAILED);
    assertThat(lake.rows("logs")).containsExactly("logs");
  }

  @Test
  void startPositionsOutliveARunThatEndsBeforeItsFirstCheckpoint() {
    String topic = topic("{'n':0}");
    String yaml = lake.yaml(topic, "scan.startup.mode: latest-offset");
    PipelineRun run = lake.start(yaml, StartOptions.SAFE);
    run.stop();
    TestLake.end(run);

    send(topic, "{'n':1}");
    lake.drain(yaml);

    assertThat(lake.rows(topic)).containsExactly("1");
  }

  @Test
  void rowsThatNoStateAccountsForNeedConsent() throws Exception {
    String topic = topic("{'n':1}");
    PipelineRun first = lake.start(TestLake.bounded(lake.yaml(topic)), StartOptions.SAFE);
    TestLake.end(first);
    FileUtils.deleteDirectory(
        TestSql.workspace().home().dir().resolve("pipelines/" + first.id() + "/runs").toFile());

    assertRefused(
        lake.yaml(topic), StartOptions.SAFE, "checkpoints are gone", new StartOptions(false, true));
    assertRefused(
        lake.yaml(topic),
        new StartOptions(false, true),
        "already holds rows",
        new StartOptions(true, true));
    TestSql.workspace().pipelines().forget(first.id());
    assertRefused(lake.yaml(topic), StartOptions.SAFE, "already holds rows", APPEND);
    lake.drain(lake.yaml(topic), APPEND);

    assertThat(lake.rows(topic)).containsExactly("1", "1");
  }

  @Test
  void editsAndChangesThatSpoilTheStateAreExplained() throws Exception {
    String a = topic("{'n':1}");
    String b = topic("{'n':2}");
    String yaml = lake.yaml(a + ";" + b);
    lake.drain(yaml);
    StartOptions restart = new StartOptions(false, true);

    assertRefused(
        yaml.replace("format: json", "format: canal-json"),
        StartOptions.SAFE,
        "read as json",
        restart);
    assertRefused(
        yaml + "route:\n  - source-table: %s\n    sink-table: db.other\n".formatted(b),
        StartOptions.SAFE,
        "would now land in `db.other`",
        restart);
    lake.drop(a);
    assertRefused(yaml, StartOptions.SAFE, "`default." + a + "` was dropped", restart);
    lake.drop(b);
    lake.drain(yaml);
    assertThat(lake.notices)
        .anyMatch(notice -> notice.contains("were dropped, so it starts afresh"));
    assertThat(lake.rows(b)).containsExactly("2");

    TestBroker.join(TestBroker.shared().admin().deleteTopics(List.of(b)).all());
    await().ignoreExceptions().untilAsserted(() -> TestBroker.shared().createTopic(b, 1));
    assertRefused(yaml, StartOptions.SAFE, "deleted and created again", APPEND);
    send(b, "{'n':3}", "{'n':4}");
    lake.drain(yaml, APPEND);
    assertThat(lake.rows(b)).containsExactlyInAnyOrder("2", "3", "4");
  }

  @Test
  void messagesDeletedUnreadAreNeverPassedOverInSilence() {
    String topic = topic("{'n':1}");
    lake.drain(lake.yaml(topic));
    send(topic, "{'n':2}", "{'n':3}");
    TestBroker.join(
        TestBroker.shared()
            .admin()
            .deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(2)))
            .all());

    assertThat(lake.failure(lake.yaml(topic))).contains("Offset 1", "scan.skip-deleted-messages");
    lake.drain(lake.yaml(topic, "scan.skip-deleted-messages: true"));

    assertThat(lake.rows(topic)).containsExactlyInAnyOrder("1", "3");
  }

  @Test
  void dirtyMessagesAreNamedCountedPerJobAndCollected() throws Exception {
    String topic = TestSql.emptyTopic(2, Map.of());
    TestBroker.shared()
        .send(
            List.of(
                TestSql.record(topic, 0, null, "{'n':1}"),
                TestSql.record(topic, 0, "k", "oops"),
                TestSql.record(topic, 1, null, "{'n':"),
                TestSql.record(topic, 1, null, "{'n':2}")));
    String collected = "pipeline:\n  parallelism: 2\n  dirty-data.collector:\n    type: logger\n";
    String tolerant = "ingestion.ignore-errors: true";

    assertThat(lake.failure(lake.yaml(topic)))
        .containsPattern(topic + ", partition (0, offset 1|1, offset 0)");
    assertThat(
            lake.failure(
                lake.yaml(topic, tolerant, "ingestion.error-tolerance.max-count: 1")
                    + "pipeline:\n  parallelism: 2\n"))
        .contains("more than the 1");
    String yaml = lake.yaml(topic, tolerant, "ingestion.error-tolerance.max-count: 2") + collected;
    PipelineRun run = lake.start(TestLake.bounded(yaml), new StartOptions(false, true));
    assertThat(TestLake.end(run).counts().rejected()).isEqualTo(2);

    assertThat(lake.rows(topic)).containsExactlyInAnyOrder("1", "2");
    assertThat(
            Files.readAllLines(
                TestSql.workspace().home().dir().resolve("pipelines/" + run.id() + "/dirty.jsonl")))
        .hasSize(2)
        .anyMatch(
            line ->
                line.contains(
                    "\"partition\":0,\"offset\":1,\"key\":\"k\",\"raw\":\"oops\",\"encoding\":\"utf8\""));
    send(topic, "third");
    assertThat(lake.failure(yaml)).contains("offset 2", "more than the 2");
  }

  private void assertRefused(
      String yaml, StartOptions options, String reason, StartOptions remedy) {
    assertThatThrownBy(() -> lake.start(yaml, options))
        .hasMessageContaining(reason)
        .isInstanceOfSatisfying(
            RefusedException.class, e -> assertThat(e.remedy()).isEqualTo(remedy));
  }
}
