package dev.weir.pipeline.fit;

import static dev.weir.testing.TestSql.send;
import static dev.weir.testing.TestSql.topic;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.pipeline.status.Reject;
import dev.weir.pipeline.status.RunStatus;
import dev.weir.pipeline.status.SchemaChange;
import dev.weir.testing.TestBroker;
import dev.weir.testing.TestLake;
import dev.weir.testing.TestSql;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EvolutionTest {
  private static final String NO_SAMPLE = "scan.max.pre.fetch.records: 0";
  private static final String TOLERANT = "ingestion.ignore-errors: true";

  private TestLake lake;

  @BeforeEach
  void open(@TempDir Path warehouse) {
    lake = new TestLake(warehouse);
  }

  @Test
  void storedValuesSurviveEveryWidening() {
    String topic =
        topic("{'big':9007199254740993,'real':0.1,'day':'2024-02-29','flag':true,'late':null}");
    lake.drain(lake.yaml(topic));
    assertThat(lake.schema(topic))
        .containsExactly("big BIGINT", "real DOUBLE", "day DATE", "flag BOOLEAN");

    send(
        topic,
        "{'big':0.25,'real':9007199254740993,'day':'2024-03-01 10:00:00.123456','flag':1.50,'late':7}");
    RunStatus status = lake.drain(lake.yaml(topic));

    assertThat(lake.schema(topic))
        .containsExactly(
            "big DECIMAL(21, 2)", "real STRING", "day TIMESTAMP(6)", "flag STRING", "late BIGINT");
    assertThat(lake.rows(topic))
        .containsExactlyInAnyOrder(
            "9007199254740993.00|0.1|2024-02-29 00:00:00|true|NULL",
            "0.25|9007199254740993|2024-03-01 10:00:00.123456|1.50|7");
    assertThat(status.changes())
        .extracting(SchemaChange::description)
        .contains("added column late BIGINT", "widened column big from BIGINT to DECIMAL(21, 2)");
  }

  @Test
  void valuesThatLandInATextColumnKeepTheirSpelling() {
    String text = topic("{'v':'n/a','at':'never'}");
    String typed = topic("{'v':1.50,'at':'2024-01-01T10:00:00+02:00'}", "{'v':1e3}");
    String route = "route:\n  - source-table: \\.*\n    sink-table: db.both\n";

    lake.drain(lake.yaml(text + ";" + typed) + route);

    assertThat(lake.rows("db.both"))
        .containsExactlyInAnyOrder("n/a|never", "1.50|2024-01-01T10:00:00+02:00", "1e3|NULL");
  }

  @Test
  void tasksThatWidenOneColumnAtOnceLoseNothing() {
    String topic = TestSql.emptyTopic(4, Map.of());
    String[] fractions = {"", ".5", ".25", ".125"};
    TestBroker.shared()
        .send(
            IntStream.range(0, 400)
                .mapToObj(
                    i ->
                        TestSql.record(
                            topic,
                            i % 4,
                            null,
                            "{'n':%d%s,'p%d':%d}"
                                .formatted(i, i < 200 ? "" : fractions[i % 4], i % 4, i)))
                .toList());

    lake.drain(lake.yaml(topic, NO_SAMPLE) + "pipeline:\n  parallelism: 4\n");

    assertThat(lake.schema(topic))
        .contains("n DECIMAL(22, 3)", "p0 BIGINT", "p3 BIGINT")
        .hasSize(5);
    assertThat(lake.rows(topic, "n").stream().map(Double::valueOf))
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, 400)
                .mapToObj(i -> Double.valueOf(i + (i < 200 ? "" : fractions[i % 4])))
                .toList());
  }

  @Test
  void oneOddKeyIsDirtyAndSpoilsNoOtherRow() {
    String topic =
        topic(
            "{'id':1,'v':'a'}",
            "{'id':'x','v':'b'}",
            "{'v':'c'}",
            "[{'id':2},{'id':2.5}]",
            "{'id':3,'v':'d'}");
    String keyed = "transform:\n  - source-table: \\.*\n    primary-keys: id\n";

    RunStatus status = lake.drain(lake.yaml(topic, NO_SAMPLE, TOLERANT) + keyed);

    assertThat(lake.rows(topic)).containsExactlyInAnyOrder("1|a", "3|d");
    assertThat(status.rejects())
        .extracting(Reject::reason)
        .satisfiesExactly(
            reason -> assertThat(reason).contains("value x for `id`", "a key's type cannot change"),
            reason -> assertThat(reason).contains("no value for `id`"),
            reason -> assertThat(reason).contains("2.5"));
  }

  @Test
  void ignoringChangesLeavesTheTableAloneAndCoercesNothing() {
    String topic = topic("{'n':1}", "{'n':2,'more':true}", "{'n':2.5}", "{'n':4}");

    RunStatus status =
        lake.drain(
            lake.yaml(topic, NO_SAMPLE, TOLERANT)
                + "pipeline:\n  schema.change.behavior: ignore\n");

    assertThat(lake.schema(topic)).containsExactly("n BIGINT");
    assertThat(lake.rows(topic)).containsExactlyInAnyOrder("1", "2", "4");
    assertThat(status.counts().rejected()).isEqualTo(1);
    assertThat(status.counts().trimmed()).isEqualTo(1);
  }

  @Test
  void aForbiddenChangeStopsTheJob() {
    String topic = topic("{'n':1}", "{'n':2,'more':true}");

    assertThat(
            lake.failure(
                lake.yaml(topic, NO_SAMPLE) + "pipeline:\n  schema.change.behavior: exception\n"))
        .contains("added column more BOOLEAN", "schema.change.behavior");
    assertThat(lake.schema(topic)).containsExactly("n BIGINT");
  }
}
