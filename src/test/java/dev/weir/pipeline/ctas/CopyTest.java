package dev.weir.pipeline.ctas;

import static dev.weir.testing.TestSql.record;
import static dev.weir.testing.TestSql.topic;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weir.engine.StatementException;
import dev.weir.testing.SqlTest;
import dev.weir.testing.TestLake;
import dev.weir.testing.TestSql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CopyTest extends SqlTest {
  private static final String DRAIN = " /*+ OPTIONS('scan.bounded.mode' = 'latest-offset') */";
  private static final Map<String, String> COMPACT = Map.of("cleanup.policy", "compact");
  private static final Path MANUAL = Path.of("../shared/vendor-docs/kafka-json-catalog.fr.txt");

  private final String catalog = TestSql.uniqueName();
  private Path folder;
  private TestLake lake;

  @BeforeEach
  void createLake(@TempDir Path scratch) {
    folder = scratch;
    lake = new TestLake(scratch.resolve("lake"));
    sql.run(
        "CREATE CATALOG %s WITH ('type' = 'paimon', 'warehouse' = '%s')"
            .formatted(catalog, scratch.resolve("lake")));
    sql.run("SET 'execution.checkpointing.interval' = '200 ms'");
  }

  @AfterEach
  void dropLake() {
    sql.run("DROP CATALOG " + catalog);
  }

  private String create(String table, String rest) {
    return "CREATE TABLE IF NOT EXISTS " + catalog + ".db." + table + " " + rest;
  }

  private String keyed() {
    String topic = TestSql.emptyTopic(2, COMPACT);
    broker.send(
        List.of(
            record(topic, 0, "{'id':1}", "{'v':'old'}"),
            record(topic, 1, "{'id':2}", "{'v':'gone'}"),
            record(topic, 0, "{'id':1}", "{'v':'new'}"),
            record(topic, 1, "{'id':2}", null)));
    return topic;
  }

  @Test
  void aTableHasTheCatalogsColumnsFollowsTheTopicAndResumes() {
    String topic = TestSql.emptyTopic(1, Map.of());
    broker.send(List.of(record(topic, 0, "user-7", "{'n':1,'day':'a','in':{'x':true}}")));
    String statement =
        create(
            "t",
            """
            COMMENT 'copied' PARTITIONED BY (value_day) WITH ('file.compression' = 'snappy') AS TABLE %s
            /*+ OPTIONS('scan.bounded.mode' = 'latest-offset', 'value.json.infer-schema.flatten-nested-columns.enable' = 'true') */
            ADD COLUMN (twice AS value_n * 2 FIRST, place AS `offset` + 10 AFTER value_n)""");
    sql.run(statement, topic);
    assertThat(lake.schema("db.t"))
        .containsExactly(
            "twice BIGINT",
            "key_col STRING",
            "value_n BIGINT",
            "place BIGINT",
            "value_day STRING",
            "value_in.x BOOLEAN",
            "partition INT",
            "offset BIGINT",
            "timestamp TIMESTAMP_LTZ(3)");
    assertThat(lake.table("db.t").partitionKeys()).containsExactly("value_day");
    assertThat(lake.table("db.t").comment()).contains("copied");
    assertThat(lake.table("db.t").options())
        .containsEntry("file.compression", "snappy")
        .allSatisfy((key, value) -> assertThat(key).doesNotContain("message"));

    TestSql.send(topic, "{'n':2,'day':'b','late':1.5}");
    assertThat(sql.run(statement, topic).remarks())
        .contains("Resuming", "added column value_late DOUBLE", "1 row written");
    assertThat(lake.rows("db.t", "twice", "key_col", "place", "value_late"))
        .containsExactlyInAnyOrder("2|user-7|10|NULL", "4|NULL|11|1.5");

    TestSql.send(topic, "plain text");
    assertThat(sql.failure(statement, topic))
        .hasMessageContainingAll("offset 2", "is not valid JSON");
    sql.run("SET 'pipeline.restart' = 'true'");
    String tolerant = statement.replace("OPTIONS(", "OPTIONS('ingestion.ignore-errors' = 'true', ");
    assertThat(sql.failure(tolerant, topic)).hasMessageContaining("SET 'pipeline.append' = 'true'");
    sql.run("SET 'pipeline.append' = 'true'");
    sql.run(tolerant, topic);
    assertThat(lake.rows("db.t")).hasSize(4);
  }

  @Test
  void theManualsSetRunsAsOnePipelineUntilItIsCancelled() throws IOException {
    String orders = topic("{'id':1}");
    String products = keyed();
    String customers = TestSql.emptyTopic(1, Map.of());
    String statement =
        example("BEGIN STATEMENT SET;", "END;")
            .replace("`target_catalog`.`target_db`", catalog + ".db")
            .replace("`kafka_catalog`.`kafka`.`orders`", orders)
            .replace("`kafka_catalog`.`kafka`.`products`", products)
            .replace("`kafka_catalog`.`kafka`.`customers`", customers);
    sql.run("SET 'parallelism.default' = '2'");
    TestSql.Result running = sql.start(statement, "");
    await()
        .atMost(Duration.ofSeconds(60))
        .until(() -> running.messagesRead == 5 || running.done.isDone());
    TestSql.send(customers, "{'name':'Ada'}");
    await()
        .atMost(Duration.ofSeconds(60))
        .until(() -> running.messagesRead == 6 || running.done.isDone());
    running.cancellation.cancel();

    assertThatThrownBy(running.done::join).hasCauseInstanceOf(CancellationException.class);
    assertThat(running.remarks()).containsOnlyOnce("Stopped: 6 messages");
    assertThat(lake.rows("db.orders", "value_id")).containsExactly("1");
    assertThat(lake.rows("db.products", "key_id", "value_v")).containsExactly("1|new");
    assertThat(lake.rows("db.customers", "value_name")).containsExactly("Ada");
  }

  @Test
  void theManualsHologresExampleNamesTheMissingConnector() throws IOException {
    String statement =
        example("CREATE TABLE IF NOT EXISTS `${target", ";")
            .replace("${kafka_catalog}", "k")
            .replace("${db_name}", "kafka");
    assertRefused(
        statement, "'connector' = 'hologres'", "No connector or format 'hologres' is installed");
  }

  private static String example(String start, String end) throws IOException {
    assumeTrue(Files.exists(MANUAL));
    String manual = Files.readString(MANUAL);
    int from = manual.indexOf(start);
    return manual.substring(from, manual.indexOf(end, from) + end.length());
  }

  @Test
  void aDatabaseAndAPinnedTableRunSideBySide() {
    String prefix = TestSql.uniqueName();
    for (String name : List.of("_a", "_skip")) {
      broker.createTopic(prefix + name, 1);
      TestSql.send(prefix + name, "{'id':'7','more':1}");
    }
    sql.run("CREATE TEMPORARY TABLE pinned (value_id INT) LIKE %s_skip", prefix);
    String database =
        "CREATE DATABASE IF NOT EXISTS "
            + catalog
            + ".whole COMMENT 'all' AS DATABASE kafka INCLUDING TABLE '%s.*' EXCLUDING TABLE '.*skip'"
            + DRAIN;
    String set =
        "EXECUTE STATEMENT SET BEGIN "
            + database
            + "; "
            + create("t", "AS TABLE pinned" + DRAIN)
            + "; END";
    assertThat(sql.run(set, prefix).remarks()).contains("pipeline of its own", "read by a pattern");
    assertThat(sql.run("SHOW TABLES FROM " + catalog + ".whole").rows())
        .containsExactly(prefix + "_a");
    assertThat(lake.schema("db.t")).startsWith("value_id INT", "value_more BIGINT");

    broker.createTopic(prefix + "_b", 1, COMPACT);
    broker.send(
        List.of(
            record(prefix + "_b", 0, "{'k':1}", "{'v':1}"),
            record(prefix + "_b", 0, "{'k':1}", "{'v':2}")));
    TestSql.send(prefix + "_skip", "{'id':8,'new':1}");
    assertThat(sql.run(set, prefix).remarks())
        .contains("1 message with fields that the schema leaves out");
    assertThat(lake.rows("whole." + prefix + "_a", "value_id")).containsExactly("7");
    assertThat(lake.rows("whole." + prefix + "_b", "key_k", "value_v")).containsExactly("1|2");
    assertThat(lake.rows("db.t", "value_id")).containsExactlyInAnyOrder("7", "8");
  }

  @Test
  void topicsAreCreatedAndReadBackEqual() {
    String value =
        "{'big':12345678901234567890.123,'f':0.1,'nan':NaN,'at':'2024-01-01T10:00:00.000001Z','in':{'a':[1.50]},'s':'é','none':null}";
    String plain = topic(value);
    broker.send(List.of(record(plain, 0, "raw key", "{'f':2}")));
    String keyed = keyed();
    String set =
        "BEGIN STATEMENT SET; CREATE TABLE IF NOT EXISTS %1$s_copy AS TABLE %1$s%3$s; CREATE TABLE IF NOT EXISTS %2$s_copy WITH ('partitions' = '3') AS TABLE %2$s%3$s; END"
            .formatted(plain, keyed, DRAIN);
    sql.run(set);
    broker.send(
        List.of(record(keyed, 0, "{'id':3}", "{'v':'late'}"), record(keyed, 0, "{'id':1}", null)));
    sql.run(set);

    TestSql.Result source = sql.run("SELECT * FROM %s", plain);
    await()
        .untilAsserted(
            () -> {
              assertThat(sql.rows("SELECT * FROM %s_copy", plain)).isEqualTo(source.rows());
              assertThat(sql.rows("SELECT key_id, value_v FROM %s_copy", keyed))
                  .containsExactly("3|late");
            });
    assertThat(sql.run("SELECT * FROM %s_copy", plain).schema()).isEqualTo(source.schema());
    assertThat(sql.rows("SHOW CREATE TABLE %s_copy", keyed).get(0))
        .contains("upsert-kafka", "`key_id` BIGINT");
    assertRefused(
        "CREATE TABLE IF NOT EXISTS %s AS TABLE %s".formatted(plain, keyed),
        plain,
        "is not compacted");
  }

  @Test
  void anyOtherSinkKeepsItsFirstColumns() throws IOException {
    String topic = topic("{'id':1,'day':'a'}");
    String table = "default_catalog.default_database." + catalog;
    String statement =
        "CREATE TABLE IF NOT EXISTS %s PARTITIONED BY (value_day) WITH ('connector' = 'filesystem', 'path' = '%s', 'format' = 'json', 'json.timestamp-format.standard' = 'ISO-8601') AS TABLE %s%s"
            .formatted(table, folder.resolve("files"), topic, DRAIN);
    sql.run(statement);
    TestSql.send(topic, "{'id':2,'day':'b','late':true}");
    assertThat(sql.run(statement).remarks()).contains("leaves out");
    assertThat(sql.run("SELECT value_id, value_day FROM " + table).rows())
        .containsExactlyInAnyOrder("1|a", "2|b");

    assertThat(sql.run("SELECT value_id FROM " + table + " WHERE value_day = 'b'").rows())
        .containsExactly("2");

    sql.run("SET 'pipeline.restart' = 'true'");
    assertThat(sql.failure(statement)).hasMessageContaining("already holds rows");
    sql.run("DROP TABLE " + table);
    assertRefused(
        statement.replace(topic, keyed()).replace("PARTITIONED BY (value_day)", ""),
        "'connector' = 'filesystem'",
        "cannot update and delete");
  }

  @Test
  void refusalsPointAtTheirPlaceAndWriteNothing() {
    String topic = topic("{'id':1}");
    String from = "AS TABLE " + topic;
    assertRefused(create("t\u00a0", from), "\u00a0", "invisible character U+00A0");
    assertRefused("CREATE TABLE t " + from, "t", "Expected IF NOT EXISTS");
    assertRefused(create("t", from + "x"), topic + "x", "Did you mean `" + topic);
    assertRefused(create("t", from + " ADD COLUMN c AS id + 1"), "id + 1", "value_id");
    assertRefused(create("t", from + " ADD COLUMN c AS 1 AFTER nowhere"), "1", "nowhere");
    assertRefused(create("t", "PARTITIONED BY (day) " + from), "PARTITIONED BY (day)", "day");
    assertRefused(
        create("t", from + " /*+ OPTIONS('scan.startup.mod' = 'x') */"),
        "'scan.startup.mod' = 'x'",
        "scan.startup.mode");
    assertRefused(
        "BEGIN STATEMENT SET; " + create("t", from) + "; INSERT INTO a SELECT 1; END",
        "INSERT",
        "cannot share a set");
    assertRefused(
        "CREATE TABLE IF NOT EXISTS nowhere.db.t " + from,
        "nowhere.db.t",
        "Catalog `nowhere` not found");
    assertRefused(
        "CREATE TABLE IF NOT EXISTS k.kafka." + topic + " " + from,
        "k.kafka." + topic,
        "would feed itself");
    assertRefused(
        "CREATE DATABASE IF NOT EXISTS k.kafka WITH ('cdas.topic.pattern' = '{table-name}2') AS DATABASE kafka INCLUDING TABLE '"
            + topic
            + ".*'",
        "'cdas.topic.pattern' = '{table-name}2'",
        "would feed itself");
    assertRefused(
        "CREATE TABLE IF NOT EXISTS echo WITH ('connector' = 'kafka', 'topic' = '%s', 'properties.bootstrap.servers' = '%s') %s"
            .formatted(topic, broker.bootstrapServers(), from),
        "'topic' = '" + topic + "'",
        "would feed itself");
    sql.run("ALTER CATALOG " + catalog + " SET ('read-only' = 'true')");
    assertRefused(create("t", from), catalog + ".db.t", "read-only");
    assertThat(folder.resolve("lake").resolve("db.db")).doesNotExist();
  }

  private void assertRefused(String statement, String place, String reason) {
    StatementException failure = sql.failure(statement);
    assertThat(failure.getMessage()).contains(reason);
    assertThat(failure.place().map(at -> statement.substring(at.start(), at.end())))
        .as(failure.getMessage())
        .contains(place);
  }
}
