package dev.weir.ddl;

import static dev.weir.testing.TestSql.record;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.catalog.TableName;
import dev.weir.sql.Quoting;
import dev.weir.sql.Script;
import dev.weir.testing.SqlTest;
import dev.weir.testing.StockResults;
import dev.weir.testing.TestSql;
import dev.weir.testing.TestSql.Result;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs exported DDL, unchanged, on Flink's own connector in an environment that Weir has no part
 * in.
 */
class StockFlinkTest extends SqlTest {
  @ParameterizedTest
  @ValueSource(strings = {"primitive-as-string", "flatten-nested-columns.enable", "nested-as-row"})
  void awkwardNamesAndEveryTypeReadTheSame(String choice) throws Exception {
    String t = "pay.events-v2." + TestSql.uniqueName();
    broker.createTopic(t, 1);
    broker.send(
        List.of(
            new ProducerRecord<>(
                t,
                TestSql.json("{'id':7,'a;b':'x'}"),
                """
                {"order":1,"unit price":2,"a`b":3,"it's":4,"n":{"from":5,"at":"2026-01-01 10:00:00"},
                 "ORDER":true,"key_id":"mine","offset":0.1,"a.b":"é😀","big":18446744073709551615,
                 "amt":12345678901234567.891,"day":"2026-01-02","ts":"2026-01-02 03:04:05.678901",
                 "iso":"2026-01-02T03:04:05","utc":"2026-01-02 03:04:05Z","list":[1,2],"none":null}
                """
                    .getBytes(StandardCharsets.UTF_8)),
            record(
                t,
                0,
                choice.equals("nested-as-row") ? null : "{'id':8}",
                "[{'order':2},{'order':3}]")));
    TestSql.workspace()
        .catalogs()
        .choices()
        .save("k", t, Map.of("value.json.infer-schema." + choice, "true"));

    assertSameAsWeir(t);
  }

  @Test
  void anUpsertTableReadsTheSame() throws Exception {
    String t = TestSql.emptyTopic(1, Map.of("cleanup.policy", "compact"));
    broker.send(
        List.of(
            record(t, 0, "a", "{'n':1}"),
            record(t, 0, "b", "{'n':2}"),
            record(t, 0, "a", "{'n':3}"),
            record(t, 0, "b", null)));

    assertThat(ddl(t)).contains("'upsert-kafka'");
    assertSameAsWeir(t);
  }

  @Test
  void plainTextReadsTheSame() throws Exception {
    assertSameAsWeir(TestSql.topic("a line", "another"));
  }

  @Test
  void whatStockCannotReadIsExportedAsWhatItCan() throws Exception {
    String t =
        TestSql.topic(
            "{'at':'2025-03-01T12:00:00+05:30','n':1}",
            "not json",
            "{'at':'2025-03-01T06:30:00Z','n':2}");

    assertThat(ddl(t)).contains("-- `at` is STRING", "-- Some values are not JSON");
    assertThat(stock(t, "`at`, n", t))
        .containsExactly("2025-03-01T12:00:00+05:30|1", "2025-03-01T06:30:00Z|2");
  }

  @Test
  void pastedIntoWeirItReadsToTheEnd() {
    String t = TestSql.topic("{'n':1}");
    sql.run("USE CATALOG default_catalog");
    Script.split(ddl(t)).forEach(statement -> sql.run(statement.text()));

    assertThat(sql.rows("SELECT value_n FROM %s_view", t)).containsExactly("1");
    assertThat(
            TestSql.workspace()
                .ddl(
                    new TableName("default_catalog", "default_database", t),
                    DdlTarget.FLINK,
                    false))
        .contains("`n` BIGINT", "`offset` BIGINT METADATA VIRTUAL", "'value.format' = 'json'");
  }

  @Test
  void secretsBecomePlaceholders() {
    sql.run(
        TestSql.createCatalog(
            "exported",
            "'properties.sasl.jaas.config' = 'x.Plain required username=\"u\" password=\"hush-hush\";'"));

    String ddl =
        TestSql.workspace()
            .ddl(
                new TableName("exported", "kafka", TestSql.topic("{'n':1}")),
                DdlTarget.FLINK,
                false);

    assertThat(ddl).contains("password=\"<password>\"").doesNotContain("hush-hush", "${secret");
  }

  private void assertSameAsWeir(String topic) throws Exception {
    Result weir = sql.run("SELECT * FROM " + Quoting.name(topic));
    String columns =
        String.join(", ", weir.columns.stream().map(c -> Quoting.name(c.name())).toList());

    assertThat(stock(topic, columns, topic + "_view")).isNotEmpty().isEqualTo(weir.rows());
  }

  private static String ddl(String topic) {
    return TestSql.workspace().ddl(new TableName("k", "kafka", topic), DdlTarget.FLINK, true);
  }

  private static List<String> stock(String topic, String columns, String table) throws Exception {
    TableEnvironment flink = TableEnvironment.create(EnvironmentSettings.inStreamingMode());
    List.of("rest.bind-address", "jobmanager.bind-host", "taskmanager.bind-host")
        .forEach(key -> flink.getConfig().set(key, "127.0.0.1"));
    flink.getConfig().set("parallelism.default", "1");
    Script.split(ddl(topic)).forEach(statement -> flink.executeSql(statement.text()));
    flink.executeSql(
        "ALTER TABLE " + Quoting.name(topic) + " SET ('scan.bounded.mode' = 'latest-offset')");
    return StockResults.rows(
        flink, "SELECT " + columns + " FROM " + Quoting.name(table), Integer.MAX_VALUE);
  }
}
