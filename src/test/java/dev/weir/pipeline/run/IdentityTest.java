package dev.weir.pipeline.run;

import static dev.weir.testing.TestSql.send;
import static dev.weir.testing.TestSql.topic;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.pipeline.plan.StartOptions;
import dev.weir.testing.TestBroker;
import dev.weir.testing.TestLake;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IdentityTest {
  private TestLake lake;

  @BeforeEach
  void open(@TempDir Path warehouse) {
    lake = new TestLake(warehouse);
  }

  private static String route(String source, String target) {
    return "route:\n  - source-table: %s\n    sink-table: %s\n".formatted(source, target);
  }

  @Test
  void pipelinesThatFillOtherTablesFromOneTopicKeepTheirOwnPositions() {
    String topic = topic("{'kind':'x','n':1}");
    String first = topic("{'n':2}");
    lake.drain(lake.yaml(topic + ";" + first));

    lake.drain(lake.yaml(topic, "json.decode.parser-table-id.fields: kind"));
    lake.drain(lake.yaml(topic) + route(topic, "db.other"));

    assertThat(lake.rows("x")).containsExactly("x|1");
    assertThat(lake.rows("db.other")).containsExactly("x|1");
  }

  @Test
  void soDoThoseThatIncludeOtherTablesOfAChangeStream() {
    String change =
        "{'type':'INSERT','database':'d','table':'%s','pkNames':['id'],'data':[{'id':'1'}]}";
    String topic = topic(change.formatted("a"), change.formatted("b"));
    for (String table : List.of("a", "b")) {
      lake.drain(
          lake.yaml(topic, "value.format: canal-json", "canal-json.table.include: " + table));
      assertThat(lake.rows("d." + table)).containsExactly("1");
    }
  }

  @Test
  void aTwinIsKnownWhileItsTopicIsStillEmpty() {
    String topic = topic();
    PipelineRun run =
        lake.start(lake.yaml(topic, "scan.startup.mode: latest-offset"), StartOptions.SAFE);
    String twin = lake.yaml(topic, "scan.startup.mode: latest-offset", "name: twin");
    assertThatThrownBy(() -> lake.start(twin, StartOptions.SAFE))
        .hasMessageContaining("already running");
    run.stop();
    TestLake.end(run);

    send(topic, "{'n':1}");
    lake.drain(twin);
    assertThat(lake.rows(topic)).containsExactly("1");
  }

  @Test
  void aTableWithAKeyTakesOnePipelineAtATime() {
    String rest =
        "transform:\n  - source-table: \\.*\n    primary-keys: id\n" + route("\\.*", "db.both");
    String first = lake.yaml(topic("{'id':1}")) + rest;
    String second = lake.yaml(topic("{'id':2}")) + rest;
    PipelineRun run = lake.start(first, StartOptions.SAFE);
    assertThatThrownBy(() -> lake.start(second, StartOptions.SAFE))
        .hasMessageContaining("Another pipeline is writing table `db.both`");
    run.stop();
    TestLake.end(run);

    lake.drain(second);
    assertThat(lake.rows("db.both")).contains("2");
  }

  @Test
  void aDroppedTableIsFilledAgainThoughThePipelineMovedItsGroupOn() throws Exception {
    String topic = topic("{'n':1}");
    String yaml = lake.yaml(topic, "properties.group.id: " + topic);
    lake.drain(yaml);
    lake.drop(topic);

    lake.drain(yaml);
    assertThat(lake.rows(topic)).containsExactly("1");

    lake.drain(yaml + route(topic, "db.other"));
    assertThat(lake.notices).anyMatch(notice -> notice.contains("stands past about 1 of"));
    TestBroker.join(TestBroker.shared().admin().deleteConsumerGroups(List.of(topic)).all());
  }
}
