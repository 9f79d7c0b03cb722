package dev.weir.pipeline.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weir.testing.TestBroker;
import dev.weir.testing.TestLake;
import dev.weir.testing.TestSql;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Lands other projects' test messages in a warehouse. One pipeline reads all of a format, so each
 * set of files gets a database name of its own.
 */
@Timeout(120)
class CorpusTest {
  private static final Path CORPUS = Path.of("../shared/corpus");

  private TestLake lake;
  private String topic;

  @BeforeEach
  void open(@TempDir Path warehouse) {
    lake = new TestLake(warehouse);
    topic = TestSql.emptyTopic(1, Map.of());
  }

  @Test
  void canal() throws IOException {
    String yaml =
        lake.yaml(topic, "value.format: canal-json", "canal-json.infer-schema.strategy: MYSQL_TYPE")
            + """
            transform:
              - {source-table: 'evolution.\\.*', primary-keys: 'pt, _id'}
              - {source-table: 'no_ddl.\\.*', primary-keys: 'pt, _id'}
            route:
              - {source-table: 'evolution.\\.*', sink-table: evolution.t}
              - {source-table: 'no_ddl.\\.*', sink-table: no_ddl.t}
              - {source-table: 'event.\\.*', sink-table: event.t}
            """;
    send("canal/flink-products.txt", "inventory");
    send("canal/flink-cdc-e2e.txt", "e2e");
    send("canal/paimon-alltype/canal-data.txt", "types");
    send("canal/paimon-ddl-only/canal-data-1.txt", "ddl_only");
    List<String> events = List.of("row", "insert", "update", "delete");
    List<String> eventRows =
        List.of(
            "9|nine",
            "1|one 2|two 4|four 9|nine",
            "1|one 2|second 4|four 9|nine",
            "2|second 4|four 9|nine",
            "2|second 4|four 9|nine");
    List<String> schemas =
        List.of(
            "v1 VARCHAR(10)",
            "v1 VARCHAR(10); v2 INT",
            "v1 VARCHAR(10); v2 BIGINT",
            "v1 VARCHAR(20); v2 BIGINT; v3 DECIMAL(8, 3); v4 VARBINARY(10); v5 FLOAT",
            "v1 VARCHAR(20); v2 BIGINT; v3 DECIMAL(8, 3); v4 VARBINARY(20); v5 DOUBLE");
    for (int file = 1; file <= 5; file++) {
      send("canal/paimon-evolution/canal-data-" + file + ".txt", "evolution");
      send("canal/paimon-evolution-no-ddl/canal-data-" + file + ".txt", "no_ddl");
      if (file <= 2) {
        send("canal/paimon-evolution-multiple/canal-data-" + file + ".txt", "multiple");
      }
      if (file <= events.size()) {
        send("canal/paimon-event/event-" + events.get(file - 1) + ".txt", "event");
      }
      lake.drain(yaml);
      for (String table : List.of("evolution.t", "no_ddl.t")) {
        assertThat(lake.rows(table)).hasSize(List.of(3, 6, 7, 8, 8).get(file - 1));
        assertThat(String.join("; ", lake.schema(table)))
            .isEqualTo("pt INT; _id INT; " + schemas.get(file - 1));
      }
      assertThat(lake.rows("event.t", "_id", "v1"))
          .containsExactlyInAnyOrder(eventRows.get(file - 1).split(" "));
    }

    for (String table : List.of("evolution.t", "no_ddl.t")) {
      assertThat(lake.rows(table))
          .containsExactlyInAnyOrder(
              "1|1|one|NULL|NULL|NULL|NULL",
              "1|2|second|NULL|NULL|NULL|NULL",
              "2|3|three|30000000000|NULL|NULL|NULL",
              "2|4|four|NULL|NULL|four.bin.long|4.00000000004",
              "1|6|six|60|NULL|NULL|NULL",
              "2|7|seven|70000000000|NULL|NULL|NULL",
              "2|8|very long string|80000000000|NULL|NULL|NULL",
              "1|9|nine|90000000000|99999.999|nine.bin.long|9.00000000009");
    }
    assertThat(lake.schema("multiple.schema_evolution_multiple"))
        .containsExactly(
            "_id INT",
            "v1 VARCHAR(20)",
            "v2 BIGINT",
            "v3 VARCHAR(10)",
            "v4 INT",
            "v5 DOUBLE",
            "v6 DECIMAL(5, 3)",
            "$% ^,& *( VARCHAR(10)");
    assertThat(lake.rows("multiple.schema_evolution_multiple"))
        .containsExactlyInAnyOrder(
            "1|one|10|string_1|NULL|NULL|NULL|NULL",
            "2|long_string_two|2000000000000|string_2|20|20.5|20.002|test_2");
    assertThat(lake.rows("inventory.products2", "id"))
        .containsExactlyInAnyOrder("101", "104", "105", "106", "107", "108", "109", "110");
    assertThat(lake.rows("inventory.products2", "id", "weight")).contains("101|5.17");
    assertThat(lake.schema("types.all_types_table"))
        .contains("_bigint_unsigned DECIMAL(20, 0)", "_fixed STRING", "_mediumint_unsigned INT");
    assertThat(
            lake.rows(
                "types.all_types_table",
                "_tinyint1",
                "_bigint_unsigned",
                "_numeric",
                "_date",
                "_datetime6",
                "_time",
                "_year",
                "_enum",
                "_set"))
        .contains(
            "true|20000000000|12345.110|2023-03-23|2023-03-23 14:30:05.123456|10:13:23|2023|value1|a,b");
    assertThat(lake.rows("types.all_types_table"))
        .hasSize(2)
        .anySatisfy(row -> assertThat(row.replace("|NULL", "")).isEqualTo("2|2.2|50000000000"));
    assertSinkOutput("e2e");
    assertThatThrownBy(() -> lake.table("ddl_only.schema_evolution_2"))
        .hasMessageContaining("No table");
  }

  @Test
  void debezium() throws IOException {
    String yaml =
        lake.yaml(topic, "value.format: debezium-json")
            + """
            transform:
              - {source-table: 'types.\\.*', primary-keys: _id}
              - {source-table: '\\.*.\\.*', primary-keys: id}
            """;
    send("debezium/flink-products.txt", "inventory");
    send("debezium/flink-cdc-e2e.txt", "e2e");
    send("debezium-schema/flink-cdc-e2e.txt", "e2e_schema");
    send("debezium-schema/paimon-include/debezium-data-1.txt", "include");
    send("debezium-schema/paimon-alltype/debezium-data-1.txt", "types");
    send("debezium/paimon-nullvalue/debezium-data-1.txt", "nulls");
    TestSql.send(topic, (String) null);
    send("debezium/paimon-nullvalue/debezium-data-2.txt", "nulls");
    List<String> ids = List.of("101 102", "101 102 103 104", "102 103 104 105 107");
    List<String> ages = List.of("", " age INT", " age BIGINT", " age BIGINT", " age STRING");
    for (int file = 1; file <= 5; file++) {
      if (file <= ids.size()) {
        send("debezium/paimon-evolution/debezium-data-" + file + ".txt", "plain");
      }
      send("debezium-schema/paimon-evolution/debezium-data-" + file + ".txt", "typed");
      lake.drain(yaml);
      assertThat(lake.rows("plain.product", "id"))
          .containsExactlyInAnyOrder(ids.get(Math.min(file, 3) - 1).split(" "));
      assertThat(String.join(" ", lake.schema("typed.product")))
          .isEqualTo("id INT name STRING description STRING weight DOUBLE" + ages.get(file - 1));
    }

    assertThat(lake.rows("typed.product", "id", "age"))
        .contains("101|NULL", "103|18", "104|24", "105|24");
    assertThat(lake.rows("plain.product", "id", "age")).contains("103|18", "104|24");
    assertThat(lake.rows("plain.product", "id", "weight", "address"))
        .contains("105|0.875|Beijing", "107|5.3|NULL");
    assertThat(lake.rows("nulls.test")).containsExactlyInAnyOrder("1|A", "2|B");
    assertThat(lake.rows("include.products"))
        .containsExactly("101|scooter|Small 2-wheel scooter|3.140000104904175");
    assertThat(lake.schema("types.all_types_table"))
        .contains("pt DECIMAL(2, 1)", "_big_decimal DECIMAL(38, 10)");
    assertThat(
            lake.rows(
                "types.all_types_table",
                "pt",
                "_big_decimal",
                "_date",
                "_datetime3",
                "_timestamp",
                "_time",
                "_enum",
                "_set"))
        .containsExactly(
            "1.1|2222222222222222300000001111.1234567890|2023-03-23|2023-03-23 14:30:05.123|2023-03-23 22:00:10.123456+00:00|10:13:23|value1|a,b");
    Map<String, BigDecimal> weights = new HashMap<>();
    for (String row : lake.rows("inventory.products", "name", "weight")) {
      String[] cells = row.split("\\|", -1);
      weights.merge(
          cells[0], new BigDecimal(cells[1]).setScale(3, RoundingMode.HALF_UP), BigDecimal::add);
    }
    assertThat(lake.rows("inventory.products")).hasSize(10);
    assertThat(weights.entrySet().stream().map(Object::toString))
        .containsExactlyInAnyOrder(
            "scooter=3.140",
            "car battery=8.100",
            "12-pack drill bits=0.800",
            "hammer=2.625",
            "rocks=5.100",
            "jacket=0.600",
            "spare tire=22.200");
    assertSinkOutput("e2e");
    assertSinkOutput("e2e_schema");
  }

  /** Fifteen inserts, four updates and a delete. */
  private void assertSinkOutput(String database) {
    assertThat(lake.rows(database + ".customers")).hasSize(4);
    assertThat(lake.rows(database + ".products", "id", "description", "weight"))
        .hasSize(10)
        .contains("110|new water resistent white wind breaker|0.5");
  }

  @Test
  void json() throws IOException {
    String small = topic;
    String nginx = TestSql.emptyTopic(1, Map.of());
    String quakes = TestSql.emptyTopic(1, Map.of());
    send("json/paimon-evolution/json-data-1.txt", "");
    sendTo(nginx, "json/nginx-plus-status.jsonl", "");
    List<String> features = sendTo(quakes, "json/usgs-earthquakes.jsonl", "");
    String yaml =
        lake.yaml(
            String.join(";", small, nginx, quakes),
            "json.infer-schema.flatten-nested-columns.enable: true");
    lake.drain(yaml);
    assertThat(lake.schema(small)).containsExactly("a STRING", "b STRING", "event_tm TIMESTAMP(3)");
    send("json/paimon-evolution/json-data-2.txt", "");
    lake.drain(yaml);

    assertThat(lake.rows(small, "a", "c"))
        .containsExactlyInAnyOrder("a1|NULL", "a2|NULL", "a3|NULL", "a4|c4");
    assertThat(lake.rows(nginx)).hasSize(100);
    assertThat(lake.schema(nginx)).hasSize(86).noneMatch(column -> column.contains("\""));
    assertThat(lake.schema(quakes)).hasSize(30);
    List<String> fields = List.of("mag", "cdi", "rms", "gap", "time");
    List<String> expected = new ArrayList<>();
    for (String feature : features) {
      JsonNode properties = new ObjectMapper().readTree(feature).get("properties");
      expected.add(numbers(fields.stream().map(field -> properties.get(field).asText())));
    }
    assertThat(
            lake
                .rows(
                    quakes,
                    fields.stream().map(field -> "properties." + field).toArray(String[]::new))
                .stream()
                .map(row -> numbers(Stream.of(row.split("\\|")))))
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  private static String numbers(Stream<String> cells) {
    return cells
        .map(
            cell ->
                cell.equalsIgnoreCase("null")
                    ? ""
                    : new BigDecimal(cell).stripTrailingZeros().toPlainString())
        .collect(Collectors.joining("|"));
  }

  @Test
  void aTombstoneAfterADeleteDoesNotStopIngestion() {
    TestBroker.shared()
        .send(
            List.of(
                TestSql.record(topic, 0, "{'id':1}", "{'op':'c','after':{'id':1}}"),
                TestSql.record(topic, 0, "{'id':1}", "{'op':'d','before':{'id':1}}"),
                TestSql.record(topic, 0, "{'id':1}", null),
                TestSql.record(topic, 0, "{'id':2}", "{'op':'c','after':{'id':2}}")));
    lake.drain(lake.yaml(topic, "value.format: debezium-json"));
    assertThat(lake.rows(topic)).containsExactly("2");
  }

  private void send(String file, String database) throws IOException {
    sendTo(topic, file, database);
  }

  private static List<String> sendTo(String topic, String file, String database)
      throws IOException {
    assumeTrue(Files.isDirectory(CORPUS));
    List<String> messages =
        Files.readAllLines(CORPUS.resolve(file)).stream()
            .filter(line -> line.startsWith("{"))
            .map(
                line ->
                    line.replaceAll(
                        "\"(db|database)\": ?\"[^\"]*\"", "\"$1\":\"" + database + "\""))
            .toList();
    TestBroker.shared().send(topic, messages.toArray(String[]::new));
    return messages;
  }
}
