package dev.weir.engine;

import static dev.weir.testing.TestSql.emptyTopic;
import static dev.weir.testing.TestSql.record;
import static dev.weir.testing.TestSql.topic;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.weir.result.TopicWrite;
import dev.weir.testing.SqlTest;
import dev.weir.testing.TestSql;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TopicInsertTest extends SqlTest {
  private static final Map<String, String> COMPACTED = Map.of("cleanup.policy", "compact");

  /** Each message as key=value, with ' for ". */
  private List<String> stored(String topic) {
    return broker.read(topic).stream().map(m -> text(m.key()) + "=" + text(m.value())).toList();
  }

  private static String text(byte[] bytes) {
    return bytes == null ? "null" : new String(bytes, StandardCharsets.UTF_8).replace('"', '\'');
  }

  @Test
  void aCopyReadsBackEqualAndKeepsItsJson() {
    String from = emptyTopic(1, Map.of());
    String first =
        "{'n':12345678901234567890.125,'d':0.1,'o':{'a':[1,2.50]},'s':'{\\'x\\':1}','at':'2026-01-31T12:00:00.123456Z','day':'2026-01-31','e':'é😀'}";
    broker.send(List.of(record(from, 0, "{'id':1}", first), record(from, 0, null, "not JSON")));
    String to = emptyTopic(1, Map.of());

    assertThat(sql.run("INSERT INTO " + to + " SELECT * FROM %s", from).remarks())
        .contains("Wrote 2 messages to topic '" + to + "'.");

    assertThat(stored(to)).containsExactly("{'id':1}=" + first, "null=not JSON");
    TestSql.Result copy = sql.run("SELECT * FROM %s", to);
    TestSql.Result original = sql.run("SELECT * FROM %s", from);
    assertThat(copy.rows()).isEqualTo(original.rows());
    assertThat(copy.schema()).isEqualTo(original.schema());
  }

  @Test
  void columnsAreMatchedByListThenByNameThenByPlaceAndNeverRounded() {
    String t = topic("{'a':1,'b':2,'at':'2026-01-01T10:00:00Z','o':{'x':1}}");
    String swapped = topic("{'b':20,'a':10}");
    sql.run("SET 'table.local-time-zone' = 'Europe/Berlin'");

    sql.run("INSERT INTO %s SELECT * FROM " + swapped, t);
    sql.run("INSERT INTO %s VALUES (3, NULL, TIMESTAMP '2026-01-01 12:00:00', '{\"x\": 2}')", t);
    sql.run(
        "INSERT INTO %s (value_b, value_new) VALUES (0.1234567890123456789, NULL), (NULL, 'z')", t);

    assertThat(stored(t).subList(1, 5))
        .containsExactly(
            "null={'a':10,'b':20}",
            "null={'a':3,'b':null,'at':'2026-01-01T11:00:00Z','o':{'x':2}}",
            "null={'b':0.1234567890123456789,'new':null}",
            "null={'b':null,'new':'z'}");
    assertThat(sql.rows("SELECT value_b FROM %s WHERE `offset` = 3", t))
        .containsExactly("0.1234567890123456789");
  }

  @Test
  void flattenedAndNestedColumnsBecomeObjects() {
    String t = topic("{'page':{'path':'/','n':1},'tags':['a']}");
    String flat =
        "/*+ OPTIONS('value.json.infer-schema.flatten-nested-columns.enable' = 'true') */";
    String rows = "/*+ OPTIONS('value.json.infer-schema.nested-as-row' = 'true') */";

    sql.run("INSERT INTO %s " + flat + " SELECT * FROM %s " + flat, t);
    sql.run("INSERT INTO %s " + rows + " SELECT ROW('/b', 2), ARRAY['b', 'cc']", t);

    assertThat(stored(t).subList(1, 3))
        .containsExactly(
            "null={'page':{'path':'/','n':1},'tags':['a']}",
            "null={'page':{'path':'/b','n':2},'tags':['b','cc']}");
  }

  @Test
  void keysGoWhereKafkaPutsThemUnlessTheListNamesAPartition() {
    String t = emptyTopic(7, Map.of());
    int expected =
        broker
            .send(List.of(new ProducerRecord<>(t, TestSql.json("user-7"), TestSql.json("{'n':0}"))))
            .get(0)
            .partition();
    int other = (expected + 1) % 7;

    sql.run(
        "INSERT INTO %s (key_col, value_n, `partition`, `timestamp`, headers) VALUES ('user-7', 1, NULL, NULL, MAP['h', 'x']), ('user-7', 2, "
            + other
            + ", TO_TIMESTAMP_LTZ(5000, 3), NULL)",
        t);

    assertThat(
            sql.rows(
                "SELECT value_n, `partition`, `timestamp` = TO_TIMESTAMP_LTZ(5000, 3), headers['h'][1] FROM %s WHERE value_n > 0",
                t))
        .containsExactlyInAnyOrder("1|" + expected + "|false|x", "2|" + other + "|true|NULL");
  }

  @Test
  void anUpsertTableTakesAChangelogAndDeletesWithTombstones() {
    String from = emptyTopic(1, COMPACTED);
    String to = emptyTopic(1, COMPACTED);
    broker.send(
        List.of(record(from, 0, "{'id':1}", "{'n':1}"), record(from, 0, "{'id':2}", "{'n':2}")));
    sql.session().setLive(true);

    TestSql.Result running = sql.start("INSERT INTO " + to + " SELECT * FROM %s", from);
    await().until(() -> stored(to).size() == 2);
    broker.send(List.of(record(from, 0, "{'id':1}", null)));
    await().until(() -> stored(to).size() == 3);
    running.cancellation.cancel();
    await().until(running.done::isDone);

    assertThat(stored(to)).containsExactly("{'id':1}={'n':1}", "{'id':2}={'n':2}", "{'id':1}=null");
    assertThat(sql.failure("INSERT INTO %s SELECT * FROM %s", to))
        .hasMessageContaining("feed itself");
    sql.session().setLive(false);
    sql.run("INSERT INTO %s (value_n, key_id) VALUES (5, 2.0)", to);
    assertThat(sql.rows("SELECT key_id, value_n FROM %s", to)).containsExactly("2|5");
    assertThat(sql.failure("INSERT INTO %s (value_n) VALUES (5)", to))
        .hasMessageContaining("needs its key: key_id");
  }

  @Test
  void aKeyIsSpelledAsTheTopicSpellsIt() {
    String t = emptyTopic(1, COMPACTED);
    broker.send(List.of(record(t, 0, "{'shop': 'a', 'id': 1}", "{'n':1}")));

    sql.run(
        "INSERT INTO %s (key_id, key_shop, value_n) SELECT key_id, key_shop, NULL FROM %s ORDER BY key_id LIMIT 1",
        t);

    assertThat(stored(t)).last().isEqualTo("{'shop': 'a', 'id': 1}={'n':null}");
    assertThat(sql.failure("INSERT INTO %s VALUES ('a', NULL, 1)", t))
        .hasMessageContaining("key_id");
  }

  @Test
  void whatWouldNotReadBackIsRefused() {
    String t = topic("{'n':1,'price':1.5}");
    sql.run("CREATE TEMPORARY TABLE pinned (value_price DECIMAL(5, 1)) LIKE %s", t);

    assertThat(sql.failure("INSERT INTO %s (value_n) VALUES ('x')", t))
        .hasMessageContainingAll("`value_n`", "BIGINT", "\"x\"");
    assertThat(sql.failure("INSERT INTO pinned (value_price) VALUES (1.25)"))
        .hasMessageContaining("DECIMAL(5, 1)");
    assertThat(sql.failure("INSERT INTO %s (value_n, `offset`) VALUES (1, 2)", t))
        .hasMessageContaining("The broker gives");
    assertThat(sql.failure("INSERT INTO %s (value_n, `partition`) VALUES (1, 2)", t))
        .hasMessageContaining("no partition 2");
    assertThat(sql.failure("INSERT INTO %s VALUES (1)", t))
        .hasMessageContaining("(value_n, value_price)");
    assertThat(sql.failure("INSERT OVERWRITE %s VALUES (1, 2)", t))
        .hasMessageContaining("OVERWRITE");
    assertThat(sql.run("EXPLAIN INSERT INTO %s VALUES (1, 2)", t).rows()).isNotEmpty();
    assertThat(stored(t)).hasSize(1);

    sql.run(
        "EXECUTE STATEMENT SET BEGIN INSERT INTO pinned VALUES (2, 2.5); INSERT INTO %s VALUES (3, 3.5); END",
        t);
    assertThat(stored(t)).contains("null={'n':2,'price':2.5}", "null={'n':3,'price':3.5}");
  }

  @Test
  void anAvroTopicGetsAvro(@TempDir Path folder) throws IOException {
    String t = emptyTopic(1, Map.of());
    Path schema =
        Files.write(
            folder.resolve("pay.avsc"),
            TestSql.json(
                """
                {'type':'record','name':'Pay','fields':[{'name':'n','type':'int'},
                 {'name':'sum','type':{'type':'bytes','logicalType':'decimal','precision':9,'scale':2}},
                 {'name':'at','type':{'type':'long','logicalType':'timestamp-millis'}},
                 {'name':'tags','type':{'type':'array','items':'string'}},
                 {'name':'raw','type':['null','bytes']}]}"""));
    String catalog = TestSql.uniqueName();
    sql.run(
        TestSql.createCatalog(catalog, "'topic.%s.value.schema-file' = '%s'".formatted(t, schema)));
    sql.run("SET 'table.local-time-zone' = 'UTC'");
    String table = catalog + ".kafka." + t;

    sql.run(
        "INSERT INTO %s VALUES (5, 1.5, TIMESTAMP '2026-01-01 12:00:00', ARRAY['a'], x'00ff')",
        table);
    sql.run("INSERT INTO %s SELECT * FROM %s", table);

    assertThat(broker.read(t)).extracting(m -> (int) m.value()[0]).containsExactly(2 * 5, 2 * 5);
    assertThat(
            sql.rows(
                "SELECT DISTINCT value_n, value_sum, value_at, value_tags, value_raw FROM %s",
                table))
        .containsExactly("5|1.50|2026-01-01 12:00:00+00:00|[\"a\"]|x'00ff'");
    assertThat(sql.failure("INSERT INTO %s (value_n, value_sum) VALUES (1, 1.555)", table))
        .hasMessageContaining("DECIMAL(9, 2)");
    sql.run("DROP CATALOG " + catalog);
  }

  @Test
  void everyWayOfWritingATopicAsksFirst() {
    String t = topic("{'n':1}");
    String servers = broker.bootstrapServers();
    sql.run(
        "CREATE TEMPORARY TABLE own (n BIGINT) WITH ('connector' = 'kafka', 'format' = 'json', 'topic' = '%s', 'properties.bootstrap.servers' = '"
            + servers
            + "')",
        t);
    Map<String, TopicWrite> ways =
        Map.of(
            "BEGIN STATEMENT SET; INSERT INTO " + t + " VALUES (2); END",
            new TopicWrite(t, "k", servers),
            "INSERT INTO own VALUES (2)",
            new TopicWrite(t, "", servers),
            "CREATE TABLE IF NOT EXISTS " + t + "_copy AS TABLE " + t,
            new TopicWrite(t + "_copy", "k", servers));

    ways.forEach(
        (statement, expected) -> {
          TestSql.Result result = new TestSql.Result();
          result.refusesWrites = true;
          assertThatThrownBy(() -> sql.session().execute(statement, result, result.cancellation))
              .isInstanceOf(CancellationException.class);
          assertThat(result.writes).containsExactly(expected);
        });

    assertThat(stored(t)).hasSize(1);
    assertThat(sql.run("SHOW TABLES").rows()).doesNotContain(t + "_copy");
  }

  @Test
  void aReadOnlyCatalogAndCopiesOfItsTablesRefuse() {
    String t = topic("{'n':1}");
    String locked = TestSql.uniqueName();
    sql.run(TestSql.createCatalog(locked, "'read-only' = 'true'"));
    sql.run("CREATE TEMPORARY TABLE twin LIKE " + locked + ".kafka.%s", t);

    assertThat(sql.failure("INSERT INTO " + locked + ".kafka.%s VALUES (2)", t))
        .hasMessageContaining("read-only");
    assertThat(sql.failure("INSERT INTO twin VALUES (2)")).hasMessageContaining("read-only");
    assertThat(stored(t)).hasSize(1);
    sql.run("DROP CATALOG " + locked);
  }
}
