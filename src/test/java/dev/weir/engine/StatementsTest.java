package dev.weir.engine;

import static dev.weir.testing.TestSql.createCatalog;
import static dev.weir.testing.TestSql.record;
import static dev.weir.testing.TestSql.topic;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.connector.kafka.KafkaCatalog;
import dev.weir.testing.SqlTest;
import dev.weir.testing.TestBroker;
import dev.weir.testing.TestSql;
import dev.weir.testing.TestSql.Result;
import dev.weir.workspace.Workspace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatementsTest extends SqlTest {
  private String orders() {
    String t = TestSql.emptyTopic(2, Map.of());
    broker.send(
        List.of(
            record(
                t,
                0,
                "{'id':1}",
                "{'product':'tea','quantity':2,'price':1.5,'ts':'2026-01-01 00:00:01','to':{'city':'Oslo'}}"),
            record(
                t,
                1,
                "{'id':2}",
                "{'product':'jam','quantity':1,'price':4.25,'ts':'2026-01-01 00:01:01','to':{'city':'Lima'}}")));
    return t;
  }

  @Test
  void describeAndShowCreateFollowTheManual() {
    String t = orders();

    assertThat(sql.rows("DESCRIBE %s", t))
        .extracting(row -> row.replaceFirst("\\|(true|false).*", " $1"))
        .containsExactly(
            "key_id|BIGINT true",
            "value_product|STRING true",
            "value_quantity|BIGINT true",
            "value_price|DOUBLE true",
            "value_ts|TIMESTAMP(3) true",
            "value_to|STRING true",
            "partition|INT false",
            "offset|BIGINT false",
            "timestamp|TIMESTAMP_LTZ(3) false");
    String created = sql.rows("SHOW CREATE TABLE %s", t).get(0);
    assertThat(
            created
                .lines()
                .filter(line -> line.contains(" = "))
                .map(line -> line.replaceAll("[ ',]", "")))
        .containsExactlyInAnyOrder(
            "connector=kafka",
            "topic=" + t,
            "properties.bootstrap.servers=" + broker.bootstrapServers(),
            "value.format=json",
            "value.fields-prefix=value_",
            "value.json.infer-schema.flatten-nested-columns.enable=false",
            "value.json.infer-schema.primitive-as-string=false",
            "value.fields-include=EXCEPT_KEY",
            "key.format=json",
            "key.fields-prefix=key_",
            "key.fields=key_id");
    sql.run(created.replaceFirst("CREATE TABLE \\S+", "CREATE TEMPORARY TABLE again"));
    assertThat(sql.run("SELECT key_id, value_price FROM again").rows())
        .containsExactlyInAnyOrder("1|1.5", "2|4.25");
  }

  @Test
  void everyCatalogOptionTakesEffect() {
    String t = TestSql.emptyTopic(1, Map.of("cleanup.policy", "compact"));
    broker.send(List.of(record(t, 0, "k", "{'a':{'b':1}}"), record(t, 0, "k", "{'a':{'b':2.50}}")));

    Result created =
        sql.run(
            createCatalog(
                "tuned",
                "'default-database' = 'main'",
                "'key.fields-prefix' = 'k.'",
                "'value.fields-prefix' = ''",
                "'timestamp-format.standard' = 'ISO-8601'",
                "'infer-schema.flatten-nested-columns.enable' = 'true'",
                "'infer-schema.primitive-as-string' = 'true'",
                "'infer-schema.parse-key-error.field-name' = 'raw'",
                "'infer-schema.compacted-topic-as-upsert-table' = 'false'",
                "'max.fetch.records' = '5'",
                "'aliyun.kafka.accessKeyId' = 'id'",
                "'aliyun.kafka.regionId' = 'cn-hangzhou'"));

    assertThat(created.remarks()).contains("no group needs deleting");
    assertThat(sql.run("SHOW DATABASES FROM tuned").rows()).containsExactly("main");
    assertThat(sql.rows("SELECT `k.raw`, `a.b` FROM tuned.main.%s", t))
        .containsExactly("k|1", "k|2.50");
    sql.run("USE tuned.main");
    assertThat(sql.session().currentDatabase()).isEqualTo("main");
    sql.run("DROP CATALOG tuned");
    assertThat(sql.run("SHOW CATALOGS").rows()).contains("k").doesNotContain("tuned");
  }

  @Test
  void theSampleSpreadsOverPartitionsAndBothEnds() {
    String t = TestSql.emptyTopic(4, Map.of());
    broker.send(
        IntStream.range(0, 3000)
            .mapToObj(i -> record(t, i % 3, "k", i > 2700 && i % 3 == 0 ? null : "{'n':1}"))
            .toList());

    var sample = ((KafkaCatalog) TestSql.workspace().catalogs().open("k")).topic(t).sample();

    assertThat(sample).hasSize(100).allMatch(message -> message.hasValue());
    assertThat(sample).extracting(message -> message.position()).doesNotHaveDuplicates();
    assertThat(sample).filteredOn(message -> message.offset() < 10).hasSize(24);
    assertThat(sample)
        .filteredOn(message -> message.partition() == 0 && message.offset() > 870)
        .hasSize(25);
  }

  @Test
  void hintsChooseWhereToReadAndWhichColumns() {
    String t = TestSql.emptyTopic(1, Map.of("retention.ms", "-1"));
    broker.send(
        IntStream.range(0, 5)
            .mapToObj(
                i ->
                    new ProducerRecord<byte[], byte[]>(
                        t, 0, 1000L * (i + 1), null, TestSql.json("{'n':" + i + ",'o':{'x':1}}")))
            .toList());
    String read = "SELECT value_n FROM %s /*+ OPTIONS(";

    assertThat(sql.rows(read + "'scan.startup.mode' = 'latest-offset') */", t)).isEmpty();
    assertThat(
            sql.rows(
                read
                    + "'scan.startup.mode' = 'timestamp', 'scan.startup.timestamp-millis' = '3500') */",
                t))
        .containsExactly("3", "4");
    assertThat(
            sql.rows(
                read
                    + "'scan.bounded.mode' = 'timestamp', 'scan.bounded.timestamp-millis' = '3000') */",
                t))
        .containsExactly("0", "1");
    assertThat(
            sql.rows(
                read
                    + "'scan.startup.mode' = 'specific-offsets', 'scan.startup.specific-offsets' = 'partition:0,offset:1',"
                    + "'scan.bounded.mode' = 'specific-offsets', 'scan.bounded.specific-offsets' = 'partition:0,offset:3') */",
                t))
        .containsExactly("1", "2");
    assertThat(
            sql.run(
                    "SELECT %s.`value_o.x`, b.value_o FROM %s /*+ OPTIONS('value.json.infer-schema.flatten-nested-columns.enable' = 'true',"
                        + " 'value.json.infer-schema.primitive-as-string' = 'true') */ JOIN %s AS b ON %s.`offset` = b.`offset`",
                    t)
                .schema())
        .containsExactly("value_o.x STRING", "value_o STRING");
  }

  @Test
  void likePinsTypesAndAddsAWatermark() {
    String t = orders();
    sql.run(
        "CREATE TEMPORARY TABLE pinned (value_quantity INT, value_price DECIMAL(10,2), value_later STRING,"
            + " total AS value_quantity * value_price, WATERMARK FOR value_ts AS value_ts) LIKE `k`.`kafka`.`%s`",
        t);

    Result pinned = sql.run("SELECT value_quantity, value_price, value_later, total FROM pinned");
    assertThat(pinned.schema()).startsWith("value_quantity INT", "value_price DECIMAL(10, 2)");
    assertThat(pinned.rows()).containsExactlyInAnyOrder("2|1.50|NULL|3.00", "1|4.25|NULL|4.25");

    sql.session().setLive(true);
    Result windows =
        sql.start(
            "SELECT window_start, SUM(total) FROM TUMBLE(TABLE pinned, DESCRIPTOR(value_ts), INTERVAL '1' MINUTE) GROUP BY window_start, window_end",
            t);
    broker.send(List.of(record(t, 0, null, "{'ts':'2026-01-01 00:01:30'}")));
    await().atMost(Duration.ofSeconds(30)).until(() -> !windows.values.isEmpty());
    assertThat(windows.rows()).singleElement().asString().matches("2026-01-01.00:00:00.*\\|3.00");
  }

  @Test
  void filteredMessagesStillMoveTheWatermarkPastAnIdlePartition() {
    String t = TestSql.emptyTopic(2, Map.of());
    TestSql.send(
        t, "{'s':'hit','ts':'2026-01-01 00:00:01'}", "{'s':'miss','ts':'2026-01-01 04:00:00'}");
    sql.run(
        "CREATE TEMPORARY TABLE timed (WATERMARK FOR value_ts AS value_ts) WITH ('scan.watermark.idle-timeout' = '1s') LIKE %s",
        t);
    sql.session().setLive(true);

    Result windows =
        sql.start(
            "SELECT COUNT(*) FROM timed WHERE value_s = 'hit' GROUP BY TUMBLE(value_ts, INTERVAL '1' HOUR)",
            t);

    await().atMost(Duration.ofSeconds(30)).until(() -> windows.rows().equals(List.of("1")));
  }

  @Test
  void likeCanShapeASinkAndAViewShowsItsOwnText() {
    String t = topic("{'n':1,'x\\ny':2}");
    sql.run(
        "CREATE TEMPORARY TABLE sink (note STRING) WITH ('connector' = 'blackhole') LIKE %s (EXCLUDING OPTIONS)",
        t);
    sql.run(
        "CREATE VIEW %s_view AS SELECT * FROM %s /*+ OPTIONS('value.json.infer-schema.fixed-types' = 'value_n INT, `value_"
            + "w".repeat(300)
            + "` INT') */",
        t);

    assertThat(sql.run("INSERT INTO sink SELECT *, 'a' FROM %s", t).messagesRead).isEqualTo(1);
    assertThat(sql.rows("SELECT value_n, `value_x\\ny` FROM %s_view", t)).containsExactly("1|2");
    assertThat(sql.rows("SHOW CREATE VIEW %s_view", t).get(0)).contains("`k`.`kafka`.`" + t + "`");
  }

  @Test
  void aSettingThatWouldBreakTheSessionIsNotMade() {
    for (String setting :
        List.of(
            "'parallelism.default' = 'abc'",
            "'table.sql-dialect' = 'hive'",
            "'pipeline.name' = '${env:NOT_SET}'")) {
      assertThat(sql.failure("SET " + setting)).hasMessageContaining("not made");
    }
    assertThat(sql.run("SELECT 1").rows()).containsExactly("1");
  }

  @Test
  void aQueryMaySelectTwoEventTimes() {
    sql.run("CREATE TEMPORARY TABLE timed (WATERMARK FOR value_ts AS value_ts) LIKE %s", orders());
    sql.session().setLive(true);

    assertThat(
            sql.run(
                    "SELECT value_ts, value_ts AS again FROM timed /*+ OPTIONS('scan.bounded.mode' = 'latest-offset') */")
                .rows())
        .hasSize(2);
  }

  @Test
  void insertsAndBothSpellingsOfAStatementSet(@TempDir Path folder) {
    String t = orders();
    sql.run(
        "CREATE TEMPORARY TABLE sink (n BIGINT) WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = '%s')",
        folder.toUri().toString());

    assertThat(sql.run("INSERT INTO sink SELECT key_id FROM %s", t).columns).isEmpty();
    sql.run(
        "BEGIN STATEMENT SET; INSERT INTO sink SELECT key_id * 10 FROM %s; INSERT INTO sink VALUES (7); END",
        t);
    sql.run(
        "EXECUTE STATEMENT SET BEGIN INSERT INTO sink SELECT key_id * 100 FROM %s; INSERT INTO sink VALUES (8); END",
        t);

    assertThat(sql.run("SELECT n FROM sink ORDER BY n").rows())
        .containsExactly("1", "2", "7", "8", "10", "20", "100", "200");
    assertThat(sql.failure("DROP TABLE %s", t)).hasMessageContaining("is a Kafka topic");
  }

  @Test
  void viewsAndTablesAreRememberedAndTemporaryOnesAreNot() {
    String t = orders();
    sql.run(
        "CREATE VIEW %s_cities (city) AS SELECT `value_to.city` FROM %s /*+ OPTIONS('value.json.infer-schema.flatten-nested-columns.enable' = 'true') */",
        t);
    sql.run("CREATE TABLE default_catalog.default_database.%s (value_quantity INT) LIKE %s", t);
    sql.run("CREATE TEMPORARY VIEW passing AS SELECT 1");

    try (Workspace other = Workspace.open(TestSql.workspace().home());
        TestSql later = new TestSql(other)) {
      assertThat(later.rows("SELECT city FROM k.kafka.%s_cities", t))
          .containsExactlyInAnyOrder("Oslo", "Lima");
      assertThat(later.run("SELECT value_quantity FROM %s", t).schema())
          .containsExactly("value_quantity INT");
      assertThat(later.failure("SELECT * FROM k.kafka.passing")).hasMessageContaining("not found");
      later.run("DROP VIEW k.kafka.%s_cities", t);
    }
    assertThat(sql.run("SHOW VIEWS").rows()).contains("passing").doesNotContain(t + "_cities");
  }

  @Test
  void aReadOnlyCatalogRefusesEveryWrite() {
    sql.run(createCatalog("guarded"));
    sql.run("CREATE TABLE guarded.kafka.sink (n INT) WITH ('connector' = 'blackhole')");
    sql.run("ALTER CATALOG guarded SET ('read-only' = 'true')");

    for (String write :
        List.of(
            "INSERT INTO guarded.kafka.sink VALUES (1)",
            "DROP TABLE guarded.kafka.sink",
            "CREATE VIEW guarded.kafka.v AS SELECT 1")) {
      assertThat(sql.failure(write)).hasMessageContaining("read-only");
    }
    assertThat(sql.rows("SELECT value_n FROM guarded.kafka.%s", topic("{'n':1}")))
        .containsExactly("1");
  }

  @Test
  void setResetAndExplain() {
    sql.run("SET 'execution.runtime-mode' = 'STREAMING'");
    assertThat(sql.session().isLive()).isTrue();
    assertThat(sql.run("SET").rows()).contains("execution.runtime-mode|streaming");
    sql.run("RESET 'execution.runtime-mode'");
    assertThat(sql.session().isLive()).isFalse();
    sql.run("SET 'table.local-time-zone' = 'Asia/Tokyo'");
    assertThat(sql.run("SELECT CAST(TO_TIMESTAMP_LTZ(0, 3) AS STRING)").rows())
        .containsExactly("1970-01-01 09:00:00.000");
    sql.run("RESET");
    assertThat(sql.run("SET").rows()).noneMatch(row -> row.contains("Tokyo"));

    assertThat(sql.rows("EXPLAIN SELECT value_price FROM %s WHERE `offset` > 5", orders()).get(0))
        .contains("project=[value_price, offset]", "filter=[>(offset, 5)]");
    assertThat(sql.session().functionNames()).contains("COALESCE", "JSON_VALUE", "COUNT");
  }

  @Test
  void aLiveQueryFollowsNewMessagesAndPartitions() {
    String t = topic("{'n':1}");
    Result tail =
        sql.start(
            "SELECT SUM(value_n) FROM %s /*+ OPTIONS('scan.bounded.mode' = 'unbounded') */", t);
    await().until(() -> tail.changes().equals(List.of("+I1")));
    assertThat(tail.remarks()).contains("runs live");

    TestBroker.join(broker.admin().createPartitions(Map.of(t, NewPartitions.increaseTo(2))).all());
    try (var producer = broker.newProducer(Map.of("metadata.max.age.ms", "100"))) {
      TestBroker.join(producer.send(record(t, 1, null, "{'n':2}")));
    }

    await()
        .atMost(Duration.ofSeconds(30))
        .until(() -> tail.changes().equals(List.of("+I1", "-U1", "+U3")));
  }

  @Test
  void theCatalogWorksInAPlainTableEnvironment() throws Exception {
    TableEnvironment plain = TableEnvironment.create(EnvironmentSettings.inBatchMode());
    plain
        .getConfig()
        .set("rest.bind-address", "127.0.0.1")
        .set("jobmanager.bind-host", "127.0.0.1")
        .set("taskmanager.bind-host", "127.0.0.1");
    plain.executeSql(createCatalog("plain"));

    try (var rows =
        plain.executeSql("SELECT SUM(value_quantity) FROM plain.kafka." + orders()).collect()) {
      assertThat(rows.next().getField(0)).isEqualTo(3L);
    }
    plain.executeSql("DROP CATALOG plain");
  }
}
