package dev.weir.connector.odps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.catalog.Explorer;
import dev.weir.catalog.TableHandle;
import dev.weir.catalog.TableName;
import dev.weir.connector.Browsable;
import dev.weir.ddl.DdlTarget;
import dev.weir.home.WeirHome;
import dev.weir.problem.Cancellation;
import dev.weir.result.Sheet;
import dev.weir.testing.LoopbackHttp.Reply;
import dev.weir.testing.TestSql;
import dev.weir.testing.odps.OdpsServer;
import dev.weir.testing.odps.StoredTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.junit.jupiter.api.Test;

class OdpsCatalogTest extends OdpsSqlTest {
  @Test
  void listingsFollowEveryPageAndAskNothingPerTable() {
    Stream.of("alpha", "beta", "secret").forEach(name -> server.addProject(name, Map.of()));
    IntStream.range(0, 7).forEach(i -> server.addTable("alpha.t" + i, "id int", ""));
    server.forbid("secret");
    server.forbid("alpha.t1");
    catalog();
    server.fail(request -> request.has("marker"), 2, 503, "ServiceUnavailable");
    assertThat(rows("SHOW DATABASES")).containsExactly("alpha", "beta", "secret", "shop");
    assertThat(rows("SHOW CURRENT DATABASE")).containsExactly("alpha");
    assertThat(rows("SHOW TABLES")).hasSize(7);
    assertThat(server.requests()).noneMatch(request -> request.path().contains("/tables/"));

    assertThat(failure("SHOW TABLES IN secret"))
        .startsWith("This account may not use the tables of secret");
    assertThat(failure("SELECT * FROM t1")).startsWith("This account may not use table alpha.t1");
    assertThat(rows("SELECT * FROM t2")).isEmpty();

    catalog("userAccount", "RAM$me:reader");
    assertThat(rows("SHOW DATABASES")).doesNotContain("secret");
    server.forbid("projects");
    catalog("project", "beta");
    assertThat(rows("SHOW DATABASES")).containsExactly("beta");
  }

  @Test
  void schemasCanBeTheDatabases() {
    server.addSchema("shop", "sales");
    catalog("project", "shop", "catalog.schema.enabled", "true");
    assertThat(rows("SHOW DATABASES")).containsExactly("default", "sales");
    sql.run("CREATE TABLE sales.t (id INT, ds STRING) PARTITIONED BY (ds)");
    sql.run("INSERT INTO sales.t VALUES (1, 'a')");
    assertThat(server.table("shop.sales.t").contents()).containsExactly("ds=a[1]");
    assertThat(rows("SELECT * FROM sales.t")).containsExactly("1|a");
    assertThat(rows("SHOW TABLES")).isEmpty();
  }

  @Test
  void ddlRunsInTheTargetsProject() {
    server.addProject("other", Map.of());
    sql.run(
        "CREATE TABLE other.Orders (Id BIGINT NOT NULL, `Order` VARCHAR(5), t TIMESTAMP(6), ds STRING) COMMENT 'a''; DROP' PARTITIONED BY (ds) WITH ('lifecycle' = '7')");
    assertThat(server.jobs())
        .containsExactly(
            """
        other: CREATE TABLE `other`.`orders` (
          `id` BIGINT NOT NULL,
          `order` STRING,
          `t` TIMESTAMP
        )
        COMMENT 'a\\'\\; DROP'
        PARTITIONED BY (`ds` STRING)
        LIFECYCLE 7;""");
    sql.run("CREATE TABLE copied LIKE other.orders");
    assertThat(server.table("shop.copied").columns).isEqualTo(server.table("other.orders").columns);
    assertThat(failure("CREATE TABLE t (`a``b c` INT)"))
        .contains("could not change table shop.t", "invalid column name");
  }

  @Test
  void whatCannotBeDoneSaysWhy() {
    events();
    Map.ofEntries(
            Map.entry("CREATE DATABASE d", "in MaxCompute itself"),
            Map.entry("ALTER TABLE events ADD x INT", "cannot change a table"),
            Map.entry("ALTER TABLE events RENAME TO e", "cannot rename"),
            Map.entry("CREATE TABLE t AS SELECT 1 AS a", "CREATE TABLE first"),
            Map.entry("CREATE OR REPLACE TABLE events AS SELECT 1 AS a", "CREATE TABLE first"),
            Map.entry(
                "CREATE TABLE IF NOT EXISTS t AS TABLE k.kafka." + TestSql.topic("{}"),
                "CREATE TABLE first"),
            Map.entry(
                "ANALYZE TABLE events PARTITION (ds, hh) COMPUTE STATISTICS",
                "download it for nothing"),
            Map.entry("CREATE VIEW v AS SELECT 1 AS a", "keeps only tables"),
            Map.entry("CREATE TABLE events (a INT)", "already exists"),
            Map.entry("CREATE TABLE t (a INT, A INT)", "`a` and `A` are the same"),
            Map.entry("CREATE TABLE t (ds STRING, a INT) PARTITIONED BY (ds)", "the last columns"),
            Map.entry("CREATE TABLE t (a TIME)", "no type like TIME"),
            Map.entry("CREATE TABLE t (a INT PRIMARY KEY NOT ENFORCED)", "primary key"),
            Map.entry(
                "CREATE TABLE t (a INT) WITH ('connector' = 'datagen')",
                "cannot keep the option 'connector'"),
            Map.entry("SELECT * FROM evnts", "`events`"),
            Map.entry(
                "SELECT * FROM events /*+ OPTIONS('partiton' = 'ds=1') */",
                "Did you mean `partition`"))
        .forEach(
            (statement, reason) -> assertThat(failure(statement)).as(statement).contains(reason));
    assertThat(server.jobs()).isEmpty();
  }

  @Test
  void tablesThatTunnelCannotReadAreListedAndSayWhy() {
    server.addTable("shop.v", "id int", "").type = "VIRTUAL_VIEW";
    server.addTable("shop.e", "id int", "").type = "EXTERNAL_TABLE";
    server.addTable("shop.d", "id int", "").delta = true;
    assertThat(rows("SHOW TABLES")).containsExactly("d", "e", "v");
    assertThat(rows("DESCRIBE v")).hasSize(1);
    assertThat(failure("SELECT * FROM v")).startsWith("shop.v is a view, which");
    assertThat(failure("SELECT * FROM e")).startsWith("shop.e is an external table, which");
    assertThat(failure("SELECT * FROM d")).startsWith("shop.d is a Delta table, which");
    assertThat(failure("INSERT INTO d VALUES (1)")).startsWith("shop.d is a Delta table");
  }

  @Test
  void theSecretIsNeverShownOrStored() throws IOException {
    events("ds=1,hh=1");
    sql.run("CREATE TABLE default_catalog.default_database.odps_copy LIKE events");
    assertThat(rows("SELECT id FROM default_catalog.default_database.odps_copy"))
        .containsExactly("1");
    assertThat(rows("SELECT id FROM default_catalog.default_database.odps_copy WHERE ds = '1'"))
        .containsExactly("1");
    String ddl =
        TestSql.workspace().ddl(new TableName("mc", "shop", "events"), DdlTarget.FLINK, false);
    assertThat(ddl)
        .contains(
            "'connector' = 'odps'", "'accessKey' = '<accessKey>'", "PARTITIONED BY (`ds`, `hh`)");
    assertThat(ddl + rows("SHOW CREATE TABLE events") + rows("EXPLAIN SELECT * FROM events"))
        .doesNotContain(OdpsServer.ACCESS_KEY);
    try (Stream<Path> files = Files.walk(WeirHome.locate().tempDir().resolve("sql"), 1)) {
      assertThat(files.filter(Files::isRegularFile).toList())
          .isNotEmpty()
          .allSatisfy(file -> assertThat(file).content().doesNotContain(OdpsServer.ACCESS_KEY));
    }
    sql.run("DROP TABLE default_catalog.default_database.odps_copy");

    sql.run(
        ddl.replace("<accessKey>", OdpsServer.ACCESS_KEY)
            .replace("CREATE TABLE `events`", "CREATE TEMPORARY TABLE exported"));
    assertThat(rows("SELECT * FROM exported")).containsExactly("1|n1|1|1");
  }

  @Test
  void aTopicsDdlMakesATableThatHoldsItsRows() {
    String topic =
        TestSql.topic("{'a.b': 1, 'A_B': 'x', 'a_b': 0.1234567890123456789012, '名': true}");
    String ddl =
        TestSql.workspace().ddl(new TableName("k", "kafka", topic), DdlTarget.MAXCOMPUTE, false);
    assertThat(ddl)
        .contains(
            "`value_a_b` STRING",
            "`value_a_b_2` BIGINT COMMENT 'value_a.b'",
            "`value_名` BOOLEAN",
            "`offset` BIGINT",
            "`timestamp` DATETIME");
    server.addTable("shop.landed", StringUtils.substringBetween(ddl, " (\n", "\n)"), "");
    sql.run(
        "INSERT INTO landed SELECT `value_a.b`, value_A_B, CAST(value_a_b AS STRING), `value_名`, `partition`, `offset`, `timestamp` FROM k.kafka.%s",
        topic);
    assertThat(server.table("shop.landed").contents())
        .singleElement()
        .asString()
        .contains("1, x, 0.1234567890123456789012, true");
  }

  @Test
  void browsingSubmitsNoJobAndDownloadsOnlyThePreview() {
    StoredTable table = events("ds=1,hh=1", "ds=2,hh=1").put("ds=3,hh=1");
    table.append("ds=1,hh=1", Collections.nCopies(5000, List.of(0, "many")));
    TableHandle handle =
        new Explorer(TestSql.workspace().home(), TestSql.workspace().catalogs())
            .browsable(new TableName("mc", "shop", "events"))
            .orElseThrow();
    assertThat(handle.overview().facts())
        .contains(
            new Browsable.Fact("partitions", 3L),
            new Browsable.Fact("size", new MemorySize(100_040)));
    assertThat(handle.sheet("partitions").rows())
        .extracting(row -> row.values().subList(0, 3).toString())
        .containsExactly("[ds=3,hh=1, 0, 0]", "[ds=2,hh=1, 1, 20]", "[ds=1,hh=1, 5001, 100020]");
    assertThat(server.rowsServed()).isZero();
    Sheet preview = handle.preview(new Cancellation());
    assertThat(preview.rows().get(0).values()).hasToString("[2, n2, 2, 1]");
    assertThat(preview.partial()).isTrue();
    assertThat(server.rowsServed()).isEqualTo(preview.rows().size()).isEqualTo(200);
    assertThat(server.jobs()).isEmpty();
  }

  @Test
  void plainFlinkFindsTheCatalogByItsType() {
    events("ds=1,hh=1");
    TableEnvironment flink = TableEnvironment.create(EnvironmentSettings.inBatchMode());
    flink.executeSql(createCatalog("plain", server.options()));
    assertThat(
            flink.explainSql(
                "INSERT INTO plain.shop.events SELECT * FROM plain.shop.events WHERE ds = '1'"))
        .contains("partitions=[{ds=1, hh=1}]");
  }

  @Test
  void anExternalProjectIsNotOpened() {
    server.addProject(
        "hive", Map.of("external_project_properties", "{\"isExternalCatalogBound\":true}"));
    assertThat(failure("SHOW TABLES IN hive")).contains("only through SQL jobs");
    assertThat(server.jobs()).isEmpty();
  }

  @Test
  void faultsAreNamedAndNoCallHangs() {
    catalog("project", "shop", "accessKey", "not-the-Secret");
    assertThat(failure("SHOW TABLES")).contains("refused the login", "'accessKey'");
    catalog("project", "shop", "requestTimeoutMs", "300", "retryTimes", "1");
    server.intercept(request -> true, 2, answer -> Reply.endless());
    assertThat(failure("SHOW TABLES")).contains("no answer came in time");
    catalog("project", "shop", "read-only", "true");
    events();
    assertThat(failure("INSERT INTO events VALUES (1, 'a', 'b', 'c')")).contains("read-only");
    assertThat(failure("DROP TABLE events")).contains("read-only");
  }
}
