package dev.weir.connector.odps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.testing.TestSql;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * What Weir counts on in MaxCompute, as SQL alone, so that it runs against the stand-in and a real
 * account alike.
 */
@Timeout(900)
abstract class OdpsContract {
  private final String table = "weir_test_" + TestSql.uniqueName();
  private final TestSql sql = new TestSql();

  /** Of a catalog whose default project the test may create tables in. */
  abstract Map<String, String> options();

  @BeforeEach
  void connect() {
    sql.run(OdpsSqlTest.createCatalog("contract", options()));
    sql.run("USE CATALOG contract");
  }

  @AfterEach
  void dropTable() {
    try (sql) {
      try {
        run("DROP TABLE IF EXISTS %s");
      } finally {
        sql.run("DROP CATALOG contract");
      }
    }
  }

  private List<String> run(String statement) {
    return sql.rows(statement, table);
  }

  @Test
  void everyTypeSurvivesAWriteAndARead() {
    String columns =
        """
        id INT, b BOOLEAN, i8 TINYINT, i16 SMALLINT, i64 BIGINT, f FLOAT, d DOUBLE, amount DECIMAL(38, 18), c CHAR(3), s STRING,
        bin BYTES, dt DATE, t3 TIMESTAMP(3), t9 TIMESTAMP(9), a ARRAY<STRING>, m MAP<STRING, ARRAY<INT>>,
        r ROW<x DECIMAL(5, 2), y ARRAY<ROW<t TIMESTAMP(3), z BYTES>>>""";
    String values =
        """
        SELECT 1, true, CAST(-128 AS TINYINT), CAST(32767 AS SMALLINT), 9223372036854775807, CAST(1.1 AS FLOAT), 1.7976931348623157E308,
          CAST('-12345678901234567890.123456789012345678' AS DECIMAL(38, 18)), 'abc', 'é 日本 😀 ''', x'00ff80', DATE '1500-02-28',
          TIMESTAMP '1969-12-31 23:59:59.999', TIMESTAMP '2024-03-10 02:30:00.123456789', ARRAY['a', CAST(NULL AS STRING), ''],
          MAP['k', ARRAY[1, 2]],
          CAST(ROW(1.50, ARRAY[ROW(TIMESTAMP '1900-01-01 00:00:00.001', x'01')]) AS ROW<x DECIMAL(5, 2), y ARRAY<ROW<t TIMESTAMP(3), z BYTES>>>)""";
    run("CREATE TABLE %s (" + columns + ")");
    run("INSERT INTO %s " + values);
    run("INSERT INTO %s (id) VALUES (2)");
    assertThat(run("SELECT * FROM %s"))
        .containsExactlyInAnyOrder(run(values).get(0), "2" + "|NULL".repeat(16));
    assertThat(sql.run("SELECT * FROM %s", table).schema())
        .contains(
            "amount DECIMAL(38, 18)",
            "c CHAR(3)",
            "t3 TIMESTAMP(3)",
            "t9 TIMESTAMP(9)",
            "r ROW<`x` DECIMAL(5, 2), `y` ARRAY<ROW<`t` TIMESTAMP(3), `z` BYTES>>>");
  }

  @Test
  void partitionsAreCreatedReadAndOverwritten() {
    run(
        "CREATE TABLE %s (Id INT COMMENT 'it''s; a \\ key', ds STRING, hh INT) COMMENT 'test' PARTITIONED BY (ds, hh)");
    assertThat(run("SHOW TABLES")).contains(table);
    assertThat(run("DESCRIBE %s").get(0)).startsWith("id|INT|").endsWith("it's; a \\ key");

    run(
        "INSERT INTO %s /*+ OPTIONS('partition' = 'ds=01,hh=9') */ VALUES (1, '01', 9), (2, '01', 9)");
    run("INSERT INTO %s /*+ OPTIONS('partition' = 'ds,hh') */ VALUES (3, '01', 10), (4, '02', 9)");
    run("INSERT INTO %s /*+ OPTIONS('useStreamTunnel' = 'true') */ VALUES (5, '03', 9)");
    assertThat(run("SHOW PARTITIONS %s"))
        .containsExactly("ds=01/hh=10", "ds=01/hh=9", "ds=02/hh=9", "ds=03/hh=9");
    assertThat(run("SELECT id FROM %s WHERE hh > 9")).containsExactly("3");
    assertThat(run("SELECT * FROM %s /*+ OPTIONS('partition' = 'max_pt()') */"))
        .containsExactly("5|03|9");

    run("INSERT OVERWRITE %s VALUES (6, '01', 9)");
    run("INSERT OVERWRITE %s PARTITION (ds = '02', hh = 9) SELECT * FROM (VALUES (0)) WHERE false");
    assertThat(run("SELECT id FROM %s")).containsExactlyInAnyOrder("3", "5", "6");

    run("DROP TABLE %s");
    assertThat(sql.failure("SELECT * FROM %s", table)).hasMessageContaining("not found");
  }
}
