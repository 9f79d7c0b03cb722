package dev.weir.engine;

import static dev.weir.testing.TestSql.createCatalog;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.home.WeirHome;
import dev.weir.testing.SqlTest;
import dev.weir.testing.TestSql;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ErrorsTest extends SqlTest {
  private static final String ORDERS = TestSql.topic("{'order_id':1}");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          SELECT order_id FROM %s                  | order_id  | Did you mean `value_order_id`?
          SELECT offset FROM %s                    | offset    | write `offset`
          SELECT 1, partition, timestamp FROM %s   | partition | write `partition`
          SELECT * FROM %s WHERE timestamp > NOW() | timestamp | write `timestamp`
          SELECT 1, FROM %s                        | FROM      | Syntax error at 'FROM'
          SELECT * FROM my-topic                   | -         | backticks
          SELECT * FROM %s WHERE 'a' = "a"         | "         | Double quotes
          SELECT\u00a01                            |           | no-break space (U+00A0)
          SELECT (1                                | 1         | ends too early
          SELEC 1                                  | SELEC     | No statement begins with 'SELEC'
          SELECT * FROM kk.kafka.t                 |           | Catalog `kk` not found. Did you mean `k`?
          SELECT * FROM k.kafak.t                  |           | Database `kafak` not found in k. Did you mean `kafka`?
          SELECT * FROM k.%s                       |           | Did you mean k.kafka.
          DESCRIBE %sx                             |           | Did you mean
          SHOW JOBS                                |           | does not run this kind
          SELECT * FROM %s LIMIT 4294967297        |           | Leave it out
          SELECT * FROM %s ORDER BY 1 LIMIT 1000000000 |       | after ORDER BY
          SELECT value_order_id.a FROM %s          |           | nested-as-row
          CREATE TABLE IF NOT EXISTS c AS TABLE %s /*+ OPTIONS('a' = 'b') */ | 'a' = 'b' | Unknown option 'a'
          EXECUTE PLAN 'plan.json'                 |           | plan files
          USE CATALOG kk                           |           | Did you mean `k`?
          SELECT value_order_id / 0 FROM %s        |           | by zero
          SET 'table.local-time-zone' = 'Mars'     |           | no time zone
          SET 'execution.runtime-mode' = 'live'    |           | 'batch' or 'streaming'
          CREATE CATALOG c WITH ('type' = 'kafak') |           | Did you mean `kafka`?
          CREATE CATALOG c WITH ('type' = 'kafka') |           | 'properties.bootstrap.servers' is required
          CREATE CATALOG k WITH ('type' = 'kafka') |           | already exists
          CREATE TEMPORARY TABLE t (order_id INT) LIKE %s | | Did you mean `value_order_id`?
          SELECT * FROM %s /*+ OPTIONS('scan.startup.mod' = 'x') */ | | Did you mean `scan.startup.mode`?
          SELECT * FROM %s /*+ OPTIONS('scan.startup.mode' = 'x') */ | | 'earliest-offset' or
          SELECT * FROM %s /*+ OPTIONS('scan.startup.timestamp-millis' = '1') */ | | needs 'scan.startup.mode'
          """)
  void anErrorGivesCausePlaceAndFix(String statement, String place, String message) {
    String text = "\t-- first\r\n" + statement.replace("%s", ORDERS);

    StatementException failure = sql.failure(text);

    assertThat(failure.getMessage()).contains(message).doesNotContain("Exception", "\n");
    if (place != null) {
      assertThat(failure.place().map(at -> text.substring(at.start(), at.end()))).contains(place);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          'max.fetch.record' = '5'            | Did you mean `max.fetch.records`?
          'max.fetch.records' = 'many'        | must be a whole number
          'max.fetch.records' = '0'           | from 1 to
          'value.fields-prefix' = 'key_more_' | may begin the other
          'key.fields-prefix' = 'value_key_'  | may begin the other
          'timestamp-format.standard' = 'RFC' | 'SQL' or 'ISO-8601'
          """)
  void aWrongCatalogIsNotCreated(String option, String message) {
    assertThat(sql.failure(createCatalog("wrong", option))).hasMessageContaining(message);
    assertThat(sql.run("SHOW CATALOGS").rows()).doesNotContain("wrong");
  }

  @Test
  void secretsReachNeitherResultsNorErrorsNorDisk() throws IOException {
    String secret = "planted-" + TestSql.uniqueName();
    sql.run(createCatalog("hushed", "'properties.ssl.key.password' = '" + secret + "'"));
    sql.run("CREATE TABLE hushed.kafka.copied LIKE hushed.kafka.%s", ORDERS);
    sql.run(
        "CREATE TABLE hushed.kafka.kept (n INT) WITH ('connector' = 'jdbc', 'password' = '%s1')",
        secret);
    sql.run(
        "CREATE TEMPORARY TABLE passing (n INT) WITH ('connector' = 'jdbc', 'password' = '%s2')",
        secret);

    assertThat(sql.run("SELECT value_order_id FROM hushed.kafka.copied").rows())
        .containsExactly("1");
    for (String show :
        List.of(
            "SHOW CREATE CATALOG hushed",
            "DESCRIBE CATALOG EXTENDED hushed",
            "SHOW CREATE TABLE hushed.kafka." + ORDERS,
            "SHOW CREATE TABLE hushed.kafka.kept",
            "SHOW CREATE TABLE passing")) {
      assertThat(String.join("\n", sql.run(show).rows()))
          .contains("password")
          .doesNotContain(secret);
    }
    assertThat(sql.failure("SELECT * FROM passing").getMessage())
        .contains("'jdbc'", "WEIR_HOME/lib")
        .doesNotContain(secret);
    assertThat(
            sql.failure(
                "CREATE VIEW v AS SELECT * FROM %s /*+ OPTIONS('properties.ssl.key.password' = '"
                    + secret
                    + "') */",
                ORDERS))
        .hasMessageContaining("${env:NAME}");
    for (Path folder :
        List.of(TestSql.workspace().home().dir(), WeirHome.locate().subdirectory("logs"))) {
      try (Stream<Path> files = Files.walk(folder)) {
        // Opening a lock file would release this process's lock on it.
        assertThat(
                files
                    .filter(Files::isRegularFile)
                    .filter(path -> !path.toString().contains("lock")))
            .isNotEmpty()
            .noneMatch(
                file ->
                    org.assertj.core.api.Assertions.contentOf(
                            file.toFile(), StandardCharsets.ISO_8859_1)
                        .contains(secret));
      }
    }
  }
}
