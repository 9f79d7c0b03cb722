package dev.weir.engine;

import static dev.weir.testing.TestSql.json;
import static dev.weir.testing.TestSql.topic;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.catalog.TableName;
import dev.weir.ddl.DdlTarget;
import dev.weir.testing.SqlTest;
import dev.weir.testing.TestSql;
import dev.weir.testing.TestSql.Result;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

/** Values that other tools have rounded, blanked or lost. */
class ValueFaultsTest extends SqlTest {
  @Test
  void longIdsKeepEveryDigit() {
    String t = topic("{'id':9007199254740993,'big':18446744073709551615}");

    Result result = sql.run("SELECT value_id, value_big FROM %s", t);

    assertThat(result.schema()).containsExactly("value_id BIGINT", "value_big DECIMAL(38, 0)");
    assertThat(result.rows()).containsExactly("9007199254740993|18446744073709551615");
    assertThat(sql.rows("SELECT 1 FROM %s WHERE value_id = 9007199254740992", t)).isEmpty();
  }

  @Test
  void decimalsKeepEveryDigit() {
    String t = topic("{'amt':12345678901234567.891}", "{'amt':100.000}");

    assertThat(sql.rows("SELECT value_amt FROM %s", t))
        .containsExactly("12345678901234567.891", "100.000");
    assertThat(sql.rows("SELECT SUM(value_amt) FROM %s", t))
        .containsExactly("12345678901234667.891");
  }

  @Test
  void bareNanIsADouble() {
    Result result =
        sql.run(
            "SELECT value_id, value_t FROM %s",
            topic("{'id':1,'t':NaN}", "{'id':2,'t':-Infinity}", "{'id':3,'t':0.5}"));

    assertThat(result.schema()).contains("value_t DOUBLE");
    assertThat(result.rows()).containsExactly("1|NaN", "2|-Infinity", "3|0.5");
  }

  @Test
  void aMistypedFieldLeavesTheOthersAlone() {
    String t =
        topic(
            "{'tags':['a'],'city':'Oslo'}",
            "{'tags':{'k':'a'},'city':'Lima'}",
            "{'tags':'a','city':'Pune'}");

    assertThat(sql.rows("SELECT value_tags, value_city FROM %s", t))
        .containsExactly("[\"a\"]|Oslo", "{\"k\":\"a\"}|Lima", "a|Pune");
    sql.run("CREATE TEMPORARY TABLE declared (value_tags ARRAY<STRING>) LIKE %s", t);
    assertThat(sql.failure("SELECT * FROM declared"))
        .hasMessageContainingAll("offset 1", "value_tags", "{\"k\":\"a\"}");
  }

  @Test
  void bytesAfterTheFirstValueMakeTheMessageMalformed() {
    Result result =
        sql.run(
            "SELECT value_n, value_col FROM %s",
            topic("{'n':1}", "{'n':10}\n{'n':20}", "{'n':30} tail"));

    assertThat(result.rows())
        .containsExactly("1|NULL", "NULL|{\"n\":10}\n{\"n\":20}", "NULL|{\"n\":30} tail");
    assertThat(result.remarks()).contains("2 malformed", "value_col");
  }

  @Test
  void anArrayOfObjectsIsOneRowEach() {
    String t = topic("[{'n':1},{'n':2}]", "[]", "{'n':3}");

    assertThat(sql.rows("SELECT value_n, `offset` FROM %s", t))
        .containsExactly("1|0", "2|0", "3|2");
    assertThat(sql.rows("SELECT COUNT(*) FROM %s GROUP BY `partition`, `offset`", t))
        .containsExactlyInAnyOrder("2", "1");
    assertThat(sql.rows("SELECT COUNT(*) FROM %s", t)).containsExactly("3");
  }

  @Test
  void offsetsGiveTheSameInstantAndAZeroDateStaysText() {
    String t = topic("{'at':'2025-03-01T12:00:00+05:30'}", "{'at':'2025-03-01T06:30:00Z'}");
    assertThat(sql.rows("SELECT COUNT(DISTINCT value_at), COUNT(value_at) FROM %s", t))
        .containsExactly("1|2");

    TestSql.send(t, "{'at':'0000-00-00 00:00:00'}");
    assertThat(sql.rows("SELECT value_at FROM %s", t))
        .containsExactly(
            "2025-03-01T12:00:00+05:30", "2025-03-01T06:30:00Z", "0000-00-00 00:00:00");
  }

  @Test
  void aBinaryKeyIsShownAsHexAndLeavesTheValueReadable() {
    String t = TestSql.emptyTopic(1, Map.of());
    broker.send(
        List.of(
            new ProducerRecord<>(t, HexFormat.of().parseHex("000000000000002a"), json("{'n':1}")),
            new ProducerRecord<>(t, json("user-7"), json("{'n':1}")),
            new ProducerRecord<>(t, json("{'n':1}"))));

    assertThat(sql.rows("SELECT key_col, value_n FROM %s", t))
        .containsExactly("x'000000000000002a'|1", "user-7|1", "NULL|1");
    assertThat(sql.rows("SELECT `offset` FROM %s WHERE key_col = 'user-7'", t))
        .containsExactly("1");
    assertThat(
            sql.rows(
                "SELECT `offset` FROM %s WHERE key_col IN ('user-7', 'user-70') AND 'x' <> key_col",
                t))
        .containsExactly("1");
  }

  @Test
  void registryFramingIsNamed() {
    String t = topic("\0\0\0\0\t{'n':1}");

    assertThat(sql.run("SELECT * FROM %s", t).remarks()).contains("Schema Registry", "schema id 9");
    assertThatThrownBy(
            () -> TestSql.workspace().ddl(new TableName("k", "kafka", t), DdlTarget.FLINK, false))
        .hasMessageContainingAll("Schema Registry", "schema id 9");
  }

  @Test
  void aHugeMessageArrivesWhole() {
    String t = topic("{'n':1}", "{'n':2,'blob':'" + "x".repeat(25_000_000) + "'}", "{'n':3}");

    Result result = sql.run("SELECT value_n, value_blob FROM %s", t);

    assertThat(result.values).extracting(row -> row.values().get(0)).containsExactly(1L, 2L, 3L);
    assertThat(((String) result.values.get(1).values().get(1)).length()).isEqualTo(25_000_000);
  }
}
