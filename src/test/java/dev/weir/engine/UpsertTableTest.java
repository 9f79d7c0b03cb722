package dev.weir.engine;

import static dev.weir.testing.TestSql.record;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.testing.SqlTest;
import dev.weir.testing.TestSql;
import dev.weir.testing.TestSql.Result;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UpsertTableTest extends SqlTest {
  private final String t =
      TestSql.emptyTopic(
          2, Map.of("cleanup.policy", "delete,compact", "min.compaction.lag.ms", "3600000"));

  @BeforeEach
  void fill() {
    broker.send(
        List.of(
            record(t, 0, "{'id':1}", "{'tier':'free'}"),
            record(t, 1, "{'id':2}", "{'tier':'free'}"),
            record(t, 0, "{'id':3}", "{'tier':'free'}"),
            record(t, 0, "{ 'id': 1 }", "{'tier':'gold'}"),
            record(t, 0, "{'id':3}", null)));
  }

  @Test
  void theLatestRowPerKeyIsSettledBeforeAnyFilterOrLimit() {
    assertThat(sql.rows("SELECT key_id, value_tier FROM %s", t))
        .containsExactlyInAnyOrder("1|gold", "2|free");
    assertThat(sql.rows("SELECT key_id FROM %s WHERE value_tier = 'free'", t)).containsExactly("2");
    assertThat(sql.rows("SELECT key_id FROM %s WHERE `offset` = 0", t)).containsExactly("2");
    assertThat(sql.rows("SELECT value_tier FROM %s LIMIT 3", t))
        .containsExactlyInAnyOrder("gold", "free");
    assertThat(sql.rows("SELECT COUNT(*) FROM %s", t)).containsExactly("2");
    assertThat(sql.rows("SHOW CREATE TABLE %s", t).get(0))
        .contains("'upsert-kafka'", "PRIMARY KEY (`key_id`)")
        .doesNotContain("'key.fields'");
  }

  @Test
  void aKeyThatMovedToAnotherPartitionIsStillOneRow() {
    long later = System.currentTimeMillis() + 60_000;
    broker.send(
        List.of(
            new ProducerRecord<>(
                t, 0, later, TestSql.json("{'id':2}"), TestSql.json("{'tier':'moved'}"))));

    assertThat(sql.rows("SELECT value_tier FROM %s WHERE key_id = 2", t)).containsExactly("moved");
  }

  @Test
  void aReplacedValueCannotStopAQuery() {
    sql.run("CREATE TEMPORARY TABLE pinned (value_tier VARCHAR(4)) LIKE %s", t);
    broker.send(
        List.of(
            record(t, 0, "{'id':1}", "{'tier':'too long'}"),
            record(t, 0, "{'id':1}", "{'tier':'ok'}")));

    assertThat(sql.run("SELECT value_tier FROM pinned").rows())
        .containsExactlyInAnyOrder("ok", "free");
  }

  @Test
  void keysThatCannotBeAPrimaryKeyAreReadWhole() {
    sql.run("DESCRIBE %s", t);
    broker.send(List.of(record(t, 0, "plain", "{'tier':'odd'}")));

    assertThat(sql.rows("SELECT * FROM %s", t))
        .hasSize(4)
        .anyMatch(row -> row.startsWith("plain|odd"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"{'id':1,'region':'eu'}", "{'id':'1'}"})
  void aKeyThatTheColumnsCannotTellApartIsStillItsOwnRow(String key) {
    sql.run("CREATE TEMPORARY TABLE copied LIKE %s", t);
    broker.send(List.of(record(t, 0, key, "{'tier':'odd'}")));

    assertThat(sql.rows("SELECT value_tier FROM %s", t)).contains("gold", "odd");
    assertThat(sql.failure("SELECT value_tier FROM copied")).hasMessageContaining("no longer tell");
  }

  @Test
  void liveItCanBeCounted() {
    sql.session().setLive(true);
    Result count =
        sql.run("SELECT COUNT(*) FROM %s /*+ OPTIONS('scan.bounded.mode' = 'latest-offset') */", t);

    assertThat(count.changes()).last().asString().matches("\\+.2");
  }

  @Test
  void liveItIsAChangelog() {
    sql.session().setLive(true);
    Result tiers = sql.start("SELECT key_id, value_tier FROM %s WHERE value_tier = 'gold'", t);
    await().until(() -> tiers.changes().size() == 1);

    broker.send(List.of(record(t, 0, "{'id':1}", "{'tier':'free'}")));

    await().until(() -> tiers.changes().size() == 2);
    assertThat(tiers.changes().get(0)).matches("\\+.1\\|gold");
    assertThat(tiers.changes().get(1)).matches("-.1\\|gold");
  }
}
