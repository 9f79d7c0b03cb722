package dev.weir.engine;

import static dev.weir.testing.TestSql.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.testing.SqlTest;
import dev.weir.testing.TestSql;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HeadersColumnTest extends SqlTest {
  private String topicWithHeaders(Map<String, String> config) {
    String t = TestSql.emptyTopic(1, config);
    var first = TestSql.record(t, 0, "{'id':1}", "{'n':1,'headers':'field'}");
    first
        .headers()
        .add("a", json("x"))
        .add("b", null)
        .add("a", json("y"))
        .add("c", new byte[] {0, -1});
    broker.send(List.of(first, TestSql.record(t, 0, "{'id':2}", "{'n':2}")));
    return t;
  }

  @Test
  void repeatedNamesAndNullValuesAreAllThere() {
    for (String policy : List.of("delete", "compact")) {
      String t = topicWithHeaders(Map.of("cleanup.policy", policy));

      assertThat(
              sql.rows(
                  "SELECT value_n, headers['a'], headers['b'], headers['c'][1], CARDINALITY(headers) FROM %s",
                  t))
          .containsExactlyInAnyOrder("1|[\"x\",\"y\"]|[null]|x'00ff'|3", "2|NULL|NULL|NULL|0");
      assertThat(sql.rows("SELECT o.value_n FROM %s o WHERE o.headers['a'][2] = 'y'", t))
          .containsExactly("1");
    }
  }

  @Test
  void aStarLeavesThemOutEvenInAView() {
    String t = topicWithHeaders(Map.of());
    List<String> plain = sql.run("SELECT * FROM %s", t).schema();
    sql.run("CREATE TEMPORARY VIEW traced AS SELECT * FROM %s WHERE headers['a'] IS NOT NULL", t);

    assertThat(plain).noneMatch(column -> column.startsWith("headers"));
    assertThat(sql.run("SELECT *, headers FROM %s", t).schema()).hasSize(plain.size() + 1);
    TestSql.Result viewed = sql.run("SELECT * FROM traced");
    assertThat(viewed.schema()).isEqualTo(plain);
    assertThat(viewed.rows()).hasSize(1);
  }

  @Test
  void aFieldOfThatNameKeepsIt() {
    String bare = topicWithHeaders(Map.of()) + " /*+ OPTIONS('value.fields-prefix' = '') */";

    assertThat(sql.rows("SELECT headers, headers_2['a'][1] FROM %s WHERE n = 1", bare))
        .containsExactly("field|x");
  }

  @Test
  void anInsertCopiesThemWhenAskedTo() {
    String from = topicWithHeaders(Map.of());
    String to = TestSql.emptyTopic(1, Map.of());

    sql.run("INSERT INTO " + to + " SELECT *, headers FROM %s", from);

    assertThat(broker.read(to).get(0).headers())
        .containsExactlyInAnyOrderElementsOf(broker.read(from).get(0).headers());
  }
}
