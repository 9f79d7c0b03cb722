package dev.weir.connector.paimon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.weir.catalog.Explorer;
import dev.weir.catalog.TableHandle;
import dev.weir.catalog.TableName;
import dev.weir.connector.Browsable;
import dev.weir.ddl.DdlTarget;
import dev.weir.problem.Cancellation;
import dev.weir.problem.ProblemException;
import dev.weir.result.Sheet;
import dev.weir.testing.RestCatalogServer;
import dev.weir.testing.SqlTest;
import dev.weir.testing.TestSql;
import dev.weir.workspace.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PaimonSqlTest extends SqlTest {
  private final String lake = TestSql.uniqueName();
  private final Workspace workspace = TestSql.workspace();
  private final Explorer explorer = new Explorer(workspace.home(), workspace.catalogs());

  @TempDir Path folder;

  @AfterEach
  void dropCatalog() {
    workspace.connections().remove(lake);
  }

  @Test
  void lookingWritesNothing() {
    Path warehouse = folder.resolve("new lake");
    useLake(Map.of("warehouse", warehouse.toString()));
    assertThat(sql.run("SHOW DATABASES").rows()).containsExactly("default");
    assertThat(sql.run("SHOW TABLES").rows()).isEmpty();
    assertThat(sql.run("SHOW USER FUNCTIONS").rows()).isEmpty();
    assertThat(sql.failure("SELECT * FROM missing")).hasMessageContaining("missing");
    assertThat(explorer.entries(lake, "default")).isEmpty();
    assertThat(workspace.catalogs().test(workspace.catalogs().connection(lake), new Cancellation()))
        .contains("does not exist yet");
    assertThat(warehouse).doesNotExist();
  }

  @Test
  void remembersARelativeFolderWhereItWasMeant() {
    useLake(Map.of("warehouse", "target/lake"));
    assertThat(workspace.catalogs().connection(lake).options())
        .containsEntry("warehouse", Path.of("target/lake").toAbsolutePath().toString());
    assertThat(sql.failure("CREATE CATALOG other WITH ('type' = 'paimon')"))
        .hasMessageContaining("'warehouse' is missing");
  }

  @Test
  void takesInsertsAndJoinsWithATopic() {
    useLake(Map.of("warehouse", folder.toString()));
    String topic = TestSql.topic("{'id':1,'n':5}", "{'id':2,'n':7}", "{'id':1,'n':1}");
    sql.run("CREATE TABLE names (id BIGINT, name STRING, PRIMARY KEY (id) NOT ENFORCED)");
    sql.run("INSERT INTO names VALUES (1, 'old'), (2, 'two'), (3, 'three')");
    sql.run("UPDATE names SET name = 'one' WHERE id = 1");
    sql.run("DELETE FROM names WHERE id = 3");
    assertThat(
            sql.rows(
                "SELECT name, SUM(value_n) FROM k.kafka.%s JOIN names ON id = value_id GROUP BY name",
                topic))
        .containsExactlyInAnyOrder("one|6", "two|7");
    sql.run("CALL sys.compact(`table` => 'default.names')");
    assertThat(sql.run("SELECT commit_kind FROM `names$snapshots`").rows()).endsWith("COMPACT");
    assertThat(
            sql.run("SELECT name FROM names /*+ OPTIONS('scan.snapshot-id' = '1') */ WHERE id = 1")
                .rows())
        .containsExactly("old");
    assertThat(sql.run("SHOW CREATE TABLE names").rows().get(0))
        .doesNotContain("infer-parallelism");

    sql.run("ALTER CATALOG %s SET ('read-only' = 'true')", lake);
    for (String write :
        List.of(
            "INSERT INTO names VALUES (4, 'x')",
            "DELETE FROM names WHERE id = 1",
            "TRUNCATE TABLE names",
            "DROP TABLE names",
            "ALTER TABLE names ADD note STRING",
            "CREATE TABLE copy AS SELECT * FROM names",
            "CALL sys.compact(`table` => 'default.names')")) {
      assertThat(sql.failure(write)).as(write).hasMessageContaining("read-only");
    }
  }

  @Test
  void readsMoreSplitsThanTheEngineHasSlots() {
    useLake(Map.of("warehouse", folder.toString()));
    sql.run("CREATE TABLE wide (n INT, p INT) PARTITIONED BY (p) WITH ('file.format' = 'avro')");
    sql.run(
        "INSERT INTO wide VALUES "
            + IntStream.range(0, 70)
                .mapToObj(n -> "(%d, %1$d)".formatted(n))
                .collect(Collectors.joining(",")));
    assertThat(sql.run("SELECT SUM(n) FROM wide").rows()).containsExactly("2415");
  }

  @Test
  void followsALiveInsert() {
    useLake(Map.of("warehouse", folder.toString()));
    String topic = TestSql.topic("{'n':1}");
    sql.run("CREATE TABLE seen (n BIGINT)");
    sql.session().setLive(true);
    TestSql.Result insert = sql.start("INSERT INTO seen SELECT value_n FROM k.kafka.%s", topic);
    try (TestSql reader = new TestSql()) {
      reader.session().setLive(true);
      TestSql.Result tail = reader.start("SELECT n FROM %s.`default`.seen", lake);
      try {
        await()
            .atMost(Duration.ofSeconds(40))
            .until(() -> insert.done.isDone() || !tail.rows().isEmpty());
        assertThat(insert.done).isNotDone();
        TestSql.send(topic, "{'n':2}");
        await()
            .atMost(Duration.ofSeconds(40))
            .untilAsserted(() -> assertThat(tail.rows()).containsExactly("1", "2"));
      } finally {
        insert.cancellation.cancel();
        tail.cancellation.cancel();
        await().until(() -> insert.done.isDone() && tail.done.isDone());
      }
    }
  }

  @Test
  void commitsALiveCreateTableAsSelect() {
    useLake(Map.of("warehouse", folder.toString()));
    String topic = TestSql.topic("{'k':'a'}", "{'k':'a'}");
    sql.session().setLive(true);
    TestSql.Result create =
        sql.start(
            "CREATE TABLE counts (PRIMARY KEY (k) NOT ENFORCED) AS SELECT COALESCE(value_k, '') AS k, COUNT(*) AS n FROM k.kafka.%s GROUP BY value_k",
            topic);
    try {
      await()
          .atMost(Duration.ofSeconds(40))
          .ignoreException(ProblemException.class)
          .untilAsserted(
              () ->
                  assertThat(
                          rows(
                              explorer
                                  .browsable(new TableName(lake, "default", "counts"))
                                  .orElseThrow()
                                  .preview(new Cancellation())))
                      .containsExactly("a|2"));
    } finally {
      create.cancellation.cancel();
      await().until(create.done::isDone);
    }
  }

  @Test
  void stopsALiveQueryWhoseColumnIsWidened() {
    useLake(Map.of("warehouse", folder.toString()));
    sql.run("CREATE TABLE t (id INT, n BIGINT)");
    sql.run("INSERT INTO t VALUES (1, 1)");
    try (TestSql numbers = new TestSql();
        TestSql ids = new TestSql()) {
      numbers.session().setLive(true);
      ids.session().setLive(true);
      TestSql.Result widened = numbers.start("SELECT n FROM %s.`default`.t", lake);
      TestSql.Result untouched = ids.start("SELECT id FROM %s.`default`.t", lake);
      try {
        await().until(() -> widened.rows().size() + untouched.rows().size() == 2);
        sql.run("ALTER TABLE t MODIFY n DECIMAL(20, 1)");
        sql.run("INSERT INTO t VALUES (2, 1.5)");
        await().until(() -> widened.done.isDone() || widened.rows().size() > 1);
        assertThat(widened.rows()).containsExactly("1");
        assertThatThrownBy(widened.done::join)
            .hasMessageContaining("Column `n` of default.t was changed");
        await().untilAsserted(() -> assertThat(untouched.rows()).containsExactly("1", "2"));
      } finally {
        widened.cancellation.cancel();
        untouched.cancellation.cancel();
        await().until(() -> widened.done.isDone() && untouched.done.isDone());
      }
    }
  }

  @Test
  void pushedDownFiltersAndAggregatesChangeNoAnswer() {
    useLake(Map.of("warehouse", folder.toString()));
    sql.run("SET 'table.local-time-zone' = 'Asia/Tokyo'");
    sql.run(
        "CREATE TABLE t (n INT, s STRING, d DOUBLE, m DECIMAL(10, 2), ts TIMESTAMP_LTZ(6), k BIGINT)");
    sql.run(
        "INSERT INTO t VALUES (2, 'a_c', 0.5, 1.50, TO_TIMESTAMP_LTZ(0, 3), 1), (9, 'abc', CAST('NaN' AS DOUBLE), 2.25, TO_TIMESTAMP_LTZ(3600000, 3), 2), (10, 'a%c', -0.0, 3, TO_TIMESTAMP_LTZ(1, 3), 3)");
    sql.run("ALTER TABLE t MODIFY n STRING");
    var softly = new SoftAssertions();
    // A row limit keeps what follows from reaching the source.
    for (String query :
        List.of(
            "MIN(n), MAX(n), COUNT(*) FROM %s",
            "MIN(d), MAX(m), MAX(s) FROM %s",
            "k FROM %s WHERE n > '5'",
            "k FROM %s WHERE s LIKE 'a_c%%'",
            "k FROM %s WHERE s LIKE 'a!%%%%' ESCAPE '!'",
            "k FROM %s WHERE d = 0",
            "k FROM %s WHERE d <> 0.5",
            "k FROM %s WHERE m > 2.245",
            "k FROM %s WHERE m = 2.254",
            "k FROM %s WHERE k < 2.5",
            "k FROM %s WHERE k NOT IN (1, NULL)",
            "k FROM %s WHERE ts = TO_TIMESTAMP_LTZ(0, 3)",
            "k FROM %s WHERE ts > TIMESTAMP '1970-01-01 09:30:00'",
            "k FROM %s WHERE ts < TIMESTAMP '1970-01-01 09:30:00'")) {
      softly
          .assertThat(sql.run("SELECT " + query.formatted("t")).rows())
          .as(query)
          .containsExactlyInAnyOrderElementsOf(
              sql.run("SELECT " + query.formatted("(SELECT * FROM t ORDER BY k LIMIT 9)")).rows());
    }
    softly.assertAll();
  }

  @Test
  void writesDdlThatRunsInBothDirections() {
    useLake(Map.of("warehouse", folder.toString()));
    String topic = TestSql.topic("{'id':1,'it`s':'a','at':'2026-01-02T03:04:05.123456789Z'}");
    sql.run(workspace.ddl(new TableName("k", "kafka", topic), DdlTarget.PAIMON, false));
    sql.run("INSERT INTO %s SELECT * FROM k.kafka.%s", topic);
    List<String> rows = sql.rows("SELECT * FROM k.kafka.%s", topic);
    assertThat(sql.rows("SELECT * FROM %s", topic)).isEqualTo(rows);

    String flink = workspace.ddl(new TableName(lake, "default", topic), DdlTarget.FLINK, false);
    assertThat(flink).contains("'connector' = 'paimon'");
    sql.run("USE CATALOG default_catalog");
    sql.run(flink.replace("CREATE TABLE", "CREATE TEMPORARY TABLE"));
    assertThat(sql.rows("SELECT * FROM %s", topic)).isEqualTo(rows);
  }

  @Test
  void browsesARestCatalogAndKeepsItsSecret() throws Exception {
    try (RestCatalogServer server = new RestCatalogServer(folder)) {
      useLake(server.dlfOptions());
      assertThat(explorer.entries(lake, "default")).isEmpty();
      assertThat(server.writes()).isEmpty();
      sql.run(
          "CREATE TABLE t (id INT, tags ARRAY<STRING>, d STRING) COMMENT 'it''s mine' PARTITIONED BY (d)");
      sql.run("INSERT INTO t VALUES (1, ARRAY['a'], 'mon')");
      sql.run("ALTER TABLE t MODIFY id BIGINT");
      sql.run("ALTER TABLE t ADD note STRING");
      List<String> writes = server.writes();

      TableName name = new TableName(lake, "default", "t");
      TableHandle table = explorer.browsable(name).orElseThrow();
      assertThat(rows(table.preview(new Cancellation())))
          .isEqualTo(sql.run("SELECT * FROM t").rows())
          .hasSize(1);
      assertThat(table.overview().facts()).contains(new Browsable.Fact("rows", 1L));
      assertThat(rows(table.sheet("snapshots"))).singleElement().asString().contains("APPEND");
      assertThat(rows(table.sheet("partitions")))
          .singleElement()
          .asString()
          .startsWith("d=mon|1|1|");
      assertThat(rows(table.sheet("schemas")))
          .map(row -> row.substring(row.lastIndexOf('|') + 1))
          .containsExactly("added note STRING", "id: INT → BIGINT", "created");
      assertThat(server.writes()).isEqualTo(writes);

      String shown =
          workspace.ddl(name, DdlTarget.FLINK, false)
              + sql.run("SHOW CREATE TABLE t").rows()
              + sql.run("SHOW CREATE CATALOG " + lake).rows()
              + Files.readString(workspace.home().dir().resolve("connections.json"));
      assertThat(shown)
          .contains("CREATE CATALOG IF NOT EXISTS", "<dlf.access-key-secret>")
          .doesNotContain(RestCatalogServer.ACCESS_KEY_SECRET);
      String copy = workspace.ddl(name, DdlTarget.PAIMON, false);
      sql.run(copy.replace("`t`", "`copy`"));
      assertThat(explorer.describe(new TableName(lake, "default", "copy")).comment())
          .isEqualTo("it's mine");
    }
  }

  private static List<String> rows(Sheet sheet) {
    return sheet.rows().stream().map(row -> TestSql.Result.text(row.values())).toList();
  }

  private void useLake(Map<String, String> options) {
    sql.run(
        "CREATE CATALOG %s WITH ('type' = 'paimon', %s)"
            .formatted(
                lake,
                options.entrySet().stream()
                    .map(option -> "'%s' = '%s'".formatted(option.getKey(), option.getValue()))
                    .collect(Collectors.joining(", "))));
    sql.run("USE CATALOG " + lake);
  }
}
