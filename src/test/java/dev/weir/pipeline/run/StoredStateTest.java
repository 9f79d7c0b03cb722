package dev.weir.pipeline.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.pipeline.plan.Stores;
import dev.weir.pipeline.status.RunStatus;
import dev.weir.testing.TestBroker;
import dev.weir.testing.TestLake;
import dev.weir.testing.TestSql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The fixture is the folder and the lake that a run of version 1 left. Never write it anew. */
class StoredStateTest {
  private static final Path FIXTURE = Path.of("src/test/resources/stored/pipeline-1");
  private static final String TOPIC = "stored_logs";

  @Test
  void stateOfVersionOneResumes(@TempDir Path warehouse) throws Exception {
    TestBroker.shared().createTopic(TOPIC, 1);
    TestSql.send(TOPIC, "{'n':1,'price':1.5}", "dirty", "{'n':2,'note':'x'}");
    TestLake lake = new TestLake(warehouse);
    String yaml = lake.yaml(TOPIC, "ingestion.ignore-errors: true");
    Path folders = TestSql.workspace().home().subdirectory("pipelines");
    FileUtils.copyDirectory(FIXTURE.resolve("lake").toFile(), warehouse.toFile());
    var pipeline = TestLake.parse(yaml);
    try (var client = pipeline.feed().connect();
        var stores = new Stores(pipeline);
        var files = Files.walk(FIXTURE.resolve("pipelines"))) {
      // A topic's id is as long as its stand-in, so the savepoint's lengths still hold.
      Map<String, String> here =
          Map.of(
              "THE-CLUSTER", client.identity(),
              "THE-TOPIC-ID-GOES-HERE", client.streams().get(TOPIC),
              "THE-LAKE", stores.all().get(0).identity().replace("\\", "\\\\"));
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String content = Files.readString(file, ISO_8859_1);
        for (var name : here.entrySet()) {
          content = content.replace(name.getKey(), name.getValue());
        }
        Path copy = folders.resolve(FIXTURE.resolve("pipelines").relativize(file));
        FileUtils.write(copy.toFile(), content, ISO_8859_1);
      }
    }
    TestSql.send(TOPIC, "{'n':3,'price':2}");

    RunStatus status = lake.drain(yaml);

    assertThat(status.counts().messages()).isEqualTo(1);
    assertThat(status.counts().rejected()).isEqualTo(1);
    assertThat(lake.rows(TOPIC)).containsExactlyInAnyOrder("1|1.5|NULL", "2|NULL|x", "3|2.0|NULL");
  }
}
