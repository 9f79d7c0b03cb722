package dev.weir.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.testing.SqlTest;
import dev.weir.testing.TestSql;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Predicates that plain Flink answers wrongly, or not at all. */
class LiteralsTest extends SqlTest {
  private static final String TOPIC =
      TestSql.topic(
          "{'id':1,'big':18446744073709551615,'amt':100.000,'at':'2026-01-01T08:00:00Z','local':'2026-01-01T10:00:00'}",
          "{'id':2,'big':1,'amt':12345678901234567.891,'at':'2026-01-01T20:00:00Z','local':'2026-01-02T10:00:00'}",
          "{'id':3}");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          value_id IN (1, 2.5, 3)                                    | 1 3
          value_id NOT IN (1, 2.5)                                   | 2 3
          value_id NOT IN (1, NULL)                                  |
          value_id + 1 IN (2.5, 4)                                   | 3
          value_amt IN (100.0004, 7)                                 |
          `partition` IN (4294967296, 4294967297)                    |
          value_id >= '2.5'                                          | 3
          value_big = 18446744073709551615                           | 1
          value_big IN (18446744073709551614, 1)                     | 2
          value_amt = 12345678901234567.891                          | 2
          value_at = '2026-01-01T08:00:00Z'                          | 1
          value_at > '2026-01-01 13:30:00.000+05:30'                 | 2
          value_at BETWEEN '2026-01-01T13:30:00' AND '2026-01-01 14:00:00' | 1
          value_at IN (TIMESTAMP '2026-01-01 13:30:00', TIMESTAMP '2026-01-01 20:00:00') | 1
          value_amt > 99.9999 AND 100.0001 > value_amt               | 1
          value_amt NOT IN (100.0004, 7)                             | 1 2
          value_local = '2026-01-01T10:00:00'                        | 1
          """)
  void aLiteralMeansWhatItSays(String predicate, String ids) {
    sql.run("SET 'table.local-time-zone' = 'Asia/Kolkata'");

    assertThat(sql.rows("SELECT value_id FROM %s WHERE " + predicate, TOPIC))
        .containsExactly(ids == null ? new String[0] : ids.split(" "));
  }

  @Test
  void aLongListWorksAndMayBeGroupedBy() {
    String list =
        IntStream.range(0, 500).mapToObj(i -> "" + (3 + i * 2)).collect(Collectors.joining(", "));

    assertThat(sql.rows("SELECT value_id FROM %s WHERE value_id IN (" + list + ")", TOPIC))
        .containsExactly("3");
    assertThat(
            sql.rows(
                "SELECT value_id IN (1, 2), COUNT(*) FROM %s GROUP BY value_id IN (1, 2)", TOPIC))
        .containsExactlyInAnyOrder("true|2", "false|1");
  }
}
