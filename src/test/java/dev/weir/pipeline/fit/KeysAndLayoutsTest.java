package dev.weir.pipeline.fit;

import static dev.weir.testing.TestSql.send;
import static dev.weir.testing.TestSql.topic;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.pipeline.status.Reject;
import dev.weir.testing.TestLake;
import dev.weir.testing.TestSql;
import java.nio.file.Path;
import org.apache.paimon.predicate.PredicateBuilder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeysAndLayoutsTest {
  private static final String TOLERANT = "ingestion.ignore-errors: true";

  private final TestSql sql = new TestSql();
  private final String catalog = TestSql.uniqueName();
  private final String table = catalog + ".`default`.%s";
  private TestLake lake;

  @BeforeEach
  void open(@TempDir Path warehouse) {
    lake = new TestLake(warehouse);
    sql.run(
        "CREATE CATALOG %s WITH ('type' = 'paimon', 'warehouse' = '%s')"
            .formatted(catalog, warehouse));
  }

  @AfterEach
  void close() {
    sql.run("DROP CATALOG " + catalog);
    sql.close();
  }

  private static String transform(String... lines) {
    return "transform:\n  - source-table: \\.*\n    " + String.join("\n    ", lines) + "\n";
  }

  @Test
  void aChangedRowLeavesItsPartitionThoughTheChangeDoesNotNameIt() {
    String topic =
        topic(
            "{'op':'c','after':{'id':1,'state':'new'}}",
            "{'op':'c','after':{'id':2,'state':'new'}}");
    String yaml =
        lake.yaml(topic, "value.format: debezium-json")
            + transform("primary-keys: id", "partition-keys: state");
    assertThatThrownBy(() -> lake.drain(yaml + "    table-options: bucket=4\n"))
        .hasMessageContaining("would stay in both");
    lake.drain(yaml);

    send(topic, "{'op':'u','after':{'id':1,'state':'paid'}}", "{'op':'d','before':{'id':2}}");
    lake.drain(yaml);

    assertThat(lake.rows(topic)).containsExactly("1|paid");
  }

  @Test
  void valuesThatWouldTakeAnothersKeyOrNameNoPartitionAreDirty() {
    String topic = topic("{'id':7,'p':'a','v':'kept'}");
    String yaml = lake.yaml(topic, TOLERANT) + transform("primary-keys: id", "partition-keys: p");
    lake.drain(yaml);

    String longest = "x".repeat(253);
    send(
        topic,
        "{'id':'007','p':'a','v':'other'}",
        "{'id':8,'p':'" + longest + "'}",
        "{'id':9,'p':'" + longest + "x'}");

    assertThat(lake.drain(yaml).rejects())
        .extracting(Reject::sentence)
        .satisfiesExactlyInAnyOrder(
            first -> assertThat(first).contains("the value 007 for `id`"),
            second -> assertThat(second).contains("too long to name a partition"));
    assertThat(lake.rows(topic, "id", "v")).containsExactlyInAnyOrder("7|kept", "8|NULL");
  }

  @Test
  void aRejectedMessageCostsNoColumnItsType() {
    String topic = topic("{'id':1,'n':6,'price':1}");
    String yaml = lake.yaml(topic, TOLERANT) + transform("primary-keys: id", "filter: n > 5");
    lake.drain(yaml);

    send(
        topic,
        "{'id':2,'n':'many'}",
        "{'n':7,'price':'free'}",
        "{'price':'free','id':'x','n':7}",
        "{'id':3,'n':10,'price':2}");

    assertThat(lake.drain(yaml).rejects()).hasSize(3);
    assertThat(lake.schema(topic)).containsExactly("id BIGINT", "n BIGINT", "price BIGINT");
    assertThat(lake.rows(topic)).containsExactlyInAnyOrder("1|6|1", "3|10|2");
  }

  @Test
  void aUsersTableTakesNestedValuesWholeAndKeepsItsSequenceANumber() {
    String topic =
        topic(
            "{'id':1,'seq':9,'tags':['a'],'o':{'x':1}}",
            "{'id':2,'seq':'late'}",
            "{'id':3,'seq':1,'o':{'x':1,'y':2}}",
            "{'id':1,'seq':10,'tags':['b'],'o':{'x':2}}");
    sql.run(
        "CREATE TABLE "
            + table
            + " (id INT PRIMARY KEY NOT ENFORCED, seq BIGINT, tags ARRAY<STRING>, o ROW<x INT>) WITH ('sequence.field' = 'seq')",
        topic);

    assertThat(lake.drain(lake.yaml(topic, TOLERANT)).rejects()).hasSize(2);
    assertThat(lake.rows(topic)).containsExactly("1|10|[\"b\"]|{\"x\":2}");
  }

  @Test
  void filtersFindTheValuesOfColumnsWithDots() throws Exception {
    String topic = topic("{'id':1}");
    String yaml = lake.yaml(topic, "json.infer-schema.flatten-nested-columns.enable: true");
    lake.drain(yaml);
    send(topic, "{'id':2,'a':{'b':5}}");
    lake.drain(yaml);

    // Paimon's own reader stands for other programs.
    var landed = lake.table(topic);
    var read =
        landed.newReadBuilder().withFilter(new PredicateBuilder(landed.rowType()).equal(1, 5L));
    try (var rows = read.newRead().createReader(read.newScan().plan()).toCloseableIterator()) {
      assertThat(rows.next().getLong(0)).isEqualTo(2);
    }

    sql.run("CREATE TABLE " + table + " AS SELECT * FROM " + table.formatted(topic), "copied");
    assertThat(sql.rows("SELECT id FROM " + table + " WHERE `a.b` = 5", "copied"))
        .containsExactly("2");
  }
}
