package dev.weir.engine;

import static dev.weir.testing.TestSql.emptyTopic;
import static dev.weir.testing.TestSql.record;
import static dev.weir.testing.TestSql.topic;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.connection.Connection;
import dev.weir.connector.kafka.KafkaCatalog;
import dev.weir.demo.LocalBroker;
import dev.weir.testing.SecuredBroker;
import dev.weir.testing.SqlTest;
import dev.weir.testing.TestBroker;
import dev.weir.testing.TestSql;
import dev.weir.testing.TestSql.Result;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclOperation;
import org.junit.jupiter.api.Test;

/** Topics and accounts that have made other tools hang, fail or leave traces. */
class ReadingFaultsTest extends SqlTest {
  @Test
  void onlyCommittedMessagesAreReadAndMarkersDoNotHang() {
    String t = emptyTopic(1, Map.of());
    try (var producer = broker.newProducer(Map.of("transactional.id", t))) {
      producer.initTransactions();
      producer.beginTransaction();
      TestBroker.join(producer.send(record(t, 0, null, "{'aborted':0}")));
      producer.abortTransaction();
      producer.beginTransaction();
      TestBroker.join(producer.send(record(t, 0, null, "{'n':1}")));
      TestBroker.join(producer.send(record(t, 0, null, "{'n':2}")));
      producer.commitTransaction();
      producer.beginTransaction();
      TestBroker.join(producer.send(record(t, 0, null, "{'open':3}")));

      assertThat(sql.rows("SELECT COUNT(*) FROM %s", t)).containsExactly("2");
      assertThat(sql.run("SELECT * FROM %s", t).schema()).hasSize(4).contains("value_n BIGINT");
      producer.abortTransaction();
    }
  }

  @Test
  void compactedGapsAreCrossed() {
    String t =
        emptyTopic(
            1,
            Map.of(
                "cleanup.policy",
                "compact",
                "segment.ms",
                "100",
                "min.cleanable.dirty.ratio",
                "0"));
    broker.send(List.of(record(t, 0, "a", "{'first':1}")));
    broker.send(Collections.nCopies(200_000, record(t, 0, "b", "{'n':2}")));
    String everyMessage =
        "SELECT COUNT(*) FROM %s /*+ OPTIONS('infer-schema.compacted-topic-as-upsert-table' = 'false') */";
    await()
        .atMost(Duration.ofSeconds(60))
        .until(
            () -> {
              broker.send(List.of(record(t, 0, "c", "{'n':3}")));
              return Long.parseLong(sql.rows(everyMessage, t).get(0)) < 50;
            });
    sql.run("RESAMPLE TABLE %s", t);

    assertThat(sql.rows("SELECT key_col, value_first, value_n FROM %s", t))
        .containsExactlyInAnyOrder("a|1|NULL", "b|NULL|2", "c|NULL|3");
  }

  @Test
  void emptyTopicsSaySo() {
    String emptied = topic(Collections.nCopies(50, "{'n':1}").toArray(String[]::new));
    TestBroker.join(
        broker
            .admin()
            .deleteRecords(Map.of(new TopicPartition(emptied, 0), RecordsToDelete.beforeOffset(50)))
            .all());

    for (String t : List.of(emptyTopic(12, Map.of()), emptied)) {
      Result count = sql.run("SELECT COUNT(*) FROM %s", t);
      assertThat(count.rows()).containsExactly("0");
      assertThat(count.remarks()).contains("no records");
    }
    TestSql.send(emptied, "{'late':1}");
    assertThat(sql.rows("SELECT value_late FROM %s", emptied)).containsExactly("1");
  }

  @Test
  void anAccountWithFewRightsReadsWhatItMay() {
    SecuredBroker secured = TestBroker.secured();
    String open = TestSql.uniqueName();
    String shut = TestSql.uniqueName();
    for (String t : List.of(open, shut)) {
      secured.createTopic(t, 1);
      secured.send(t, "{\"n\":1}");
    }
    Map<String, String> account = secured.newUser(open);
    secured.allow(open, open, AclOperation.DESCRIBE, AclOperation.READ);
    secured.allow(open, shut, AclOperation.DESCRIBE);
    TestSql.workspace().connections().save(new Connection("few", account, null), notice -> {});
    sql.run("USE CATALOG few");

    assertThat(sql.run("SHOW TABLES").rows()).contains(open, shut);
    Result result = sql.run("SELECT value_n FROM %s", open);
    assertThat(result.rows()).containsExactly("1");
    assertThat(result.remarks()).contains("may not read the cleanup.policy");
    assertThat(sql.failure("SELECT * FROM %s", shut))
        .hasMessageContainingAll("not authorised", shut);
  }

  @Test
  void anUnreachableBrokerIsNamed() {
    String address = "127.0.0.1:" + LocalBroker.freePort();
    sql.run(
        "CREATE CATALOG away WITH ('type' = 'kafka', 'properties.bootstrap.servers' = '%s')",
        address);

    assertThat(sql.failure("SELECT * FROM away.kafka.t")).hasMessageContaining(address);
    sql.run("DROP CATALOG away");
  }

  @Test
  void lookingChangesNothingWhateverThePropertiesSay() {
    sql.run(
        TestSql.createCatalog(
            "eager",
            "'properties.group.id' = 'eager'",
            "'properties.enable.auto.commit' = 'true'",
            "'properties.auto.commit.interval.ms' = '1'",
            "'properties.allow.auto.create.topics' = 'true'"));
    sql.run("USE CATALOG eager");
    String orders = topic("{'n':1}");
    String deleted = topic("{'n':1}");
    sql.run("CREATE TEMPORARY TABLE stale LIKE %s", deleted);
    TestBroker.join(broker.admin().deleteTopics(List.of(deleted)).all());
    await().until(() -> !TestBroker.join(broker.admin().listTopics().names()).contains(deleted));
    var topics = TestBroker.join(broker.admin().listTopics().names());
    var groups = TestBroker.join(broker.admin().listGroups().all());

    assertThat(sql.failure("SELECT * FROM x%s", orders))
        .hasMessageContainingAll("not found", "Did you mean `" + orders);
    assertThat(sql.failure("SELECT * FROM %s", deleted)).hasMessageContaining("not found");
    assertThat(sql.failure("SELECT * FROM stale")).hasMessageContaining("not found");
    for (int i = 0; i < 10; i++) {
      assertThat(
              ((KafkaCatalog) TestSql.workspace().catalogs().open("eager")).topic(orders).sample())
          .hasSize(1);
    }
    assertThat(
            sql.rows(
                "SELECT value_n FROM %s /*+ OPTIONS('scan.startup.mode' = 'group-offsets') */",
                orders))
        .containsExactly("1");

    assertThat(TestBroker.join(broker.admin().listTopics().names())).isEqualTo(topics);
    assertThat(TestBroker.join(broker.admin().listGroups().all()))
        .containsExactlyInAnyOrderElementsOf(groups);
  }

  @Test
  void aTopicDeletedDuringALiveReadEndsIt() {
    String t = topic("{'n':1}");
    sql.session().setLive(true);
    Result tail = sql.start("SELECT value_n FROM %s", t);
    await().until(() -> !tail.values.isEmpty());

    TestBroker.join(broker.admin().deleteTopics(List.of(t)).all());

    assertThat(tail.done)
        .failsWithin(Duration.ofSeconds(40))
        .withThrowableThat()
        .withMessageContaining("was deleted");
  }
}
