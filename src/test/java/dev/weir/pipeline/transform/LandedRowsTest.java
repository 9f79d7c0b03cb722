package dev.weir.pipeline.transform;

import static dev.weir.testing.TestSql.record;
import static dev.weir.testing.TestSql.send;
import static dev.weir.testing.TestSql.topic;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.pipeline.plan.StartOptions;
import dev.weir.pipeline.yaml.YamlException;
import dev.weir.testing.TestBroker;
import dev.weir.testing.TestLake;
import dev.weir.testing.TestSql;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Transforms and routes in real jobs. */
class LandedRowsTest {
  private Path warehouse;
  private TestLake lake;

  @BeforeEach
  void open(@TempDir Path dir) {
    warehouse = dir.resolve("lake");
    lake = new TestLake(warehouse);
  }

  @Test
  void rulesFollowASchemaThatChangesWhileTheJobRuns() {
    String topic = "app.eu." + TestSql.uniqueName();
    TestBroker.shared().createTopic(topic, 1);
    send(
        topic,
        "{'id':1,'at':'2025-01-31T20:00:00Z','code':'7'}",
        "{'id':2,'at':'2025-01-31T10:00:00Z','code':'8','price':1.25}",
        "{'id':3,'at':'2025-01-31T10:00:00Z','code':'n/a'}",
        "{'id':4,'at':'2025-01-31T10:00:00Z','code':'0'}");

    var status =
        lake.drain(
            lake.yaml(
                    topic,
                    "metadata.list: offset",
                    "scan.max.pre.fetch.records: 0",
                    "ingestion.ignore-errors: true")
                + """
                  table.properties.write-buffer-size: 16 mb
                transform:
                  - source-table: app.eu.\\.*
                    projection: >
                      id, `offset`, CAST(code AS INT) AS code, price * 2 AS doubled,
                      CASE WHEN price IS NULL THEN "free" END AS note, DATE_FORMAT(`at`, 'MM-dd') AS `day`
                    filter: code > 0
                    partition-keys: day
                    table-options: comment=from the app
                route:
                  - source-table: app.(eu).\\.*
                    sink-table: ods_$1.events
                  - source-table: %s
                    sink-table: copies.events
                pipeline:
                  local-time-zone: Asia/Tokyo
                """
                    .formatted(topic));

    for (String table : List.of("ods_eu.events", "copies.events")) {
      assertThat(lake.rows(table, "id", "offset", "code", "doubled", "note", "day"))
          .containsExactlyInAnyOrder("1|0|7|NULL|free|02-01", "2|1|8|2.5|NULL|01-31");
      assertThat(lake.schema(table)).contains("code INT", "doubled DOUBLE");
      assertThat(lake.table(table).partitionKeys()).containsExactly("day");
      assertThat(lake.table(table).options()).containsEntry("write-buffer-size", "16 mb");
      assertThat(lake.table(table).comment()).contains("from the app");
    }
    assertThat(status.counts().rejected()).isEqualTo(1);
  }

  @Test
  void changesLeaveExactlyTheRowsThatPassUnderARenamedKey() {
    String topic = TestSql.emptyTopic(1, Map.of());
    for (String table : List.of("stock", "audit")) {
      change(topic, table, 1, "c", null, "{'id':1,'units':5}");
      change(topic, table, 2, "c", null, "{'id':2,'units':5}");
      change(topic, table, 3, "c", null, "{'id':3,'units':0}");
      change(topic, table, 1, "u", null, "{'id':1,'units':0}");
      change(topic, table, 2, "d", "{'id':2}", null);
      change(topic, table, 3, "u", "{'id':3,'units':0}", "{'id':3,'units':9}");
    }

    lake.drain(
        lake.yaml(topic, "value.format: debezium-json")
            + """
            transform:
              - source-table: shop.stock
                projection: id AS sku, units
                filter: units > 0
              - source-table: \\.*.\\.*
                projection: \\*, __data_event_type__ AS op
                converter-after-transform: SOFT_DELETE
            """);

    assertThat(lake.table("shop.stock").primaryKeys()).containsExactly("sku");
    assertThat(lake.rows("shop.stock")).containsExactly("3|9");
    assertThat(lake.rows("shop.audit")).containsExactlyInAnyOrder("1|0|+U", "2|NULL|-D", "3|9|+U");
  }

  private static void change(
      String topic, String table, int id, String op, String before, String after) {
    String value =
        "{'op':'%s','before':%s,'after':%s,'source':{'db':'shop','table':'%s'}}"
            .formatted(op, before, after, table);
    TestBroker.shared().send(List.of(record(topic, 0, "{'id':" + id + "}", value)));
  }

  @Test
  void aTypoIsRefusedBeforeAnythingIsWritten() {
    String topic = topic("{'amount':1}");
    String yaml = lake.yaml(topic) + "transform:\n  - source-table: \\.*\n    filter: amuont > 0\n";

    assertThatThrownBy(() -> lake.start(yaml, StartOptions.SAFE))
        .isInstanceOf(YamlException.class)
        .hasMessageContainingAll("Line 11: 'filter'", "Did you mean `amount`?");
    assertThat(warehouse).doesNotExist();
  }
}
