package dev.weir.pipeline.feed.sls;

import static dev.weir.pipeline.feed.sls.Reading.logs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.pipeline.plan.StartOptions;
import dev.weir.pipeline.run.PipelineRun;
import dev.weir.testing.TestLake;
import dev.weir.testing.sls.SlsServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(90)
class SlsPipelineTest {
  private final SlsServer server = new SlsServer("shop", "access", 1);
  private TestLake lake;
  private String yaml;

  @BeforeEach
  void describe(@TempDir Path warehouse) {
    lake = new TestLake(warehouse);
    yaml =
        """
        source:
          type: sls
          endpoint: %s
          project: shop
          logStore: access
          accessId: %s
          accessKey: %s
          startupMode: earliest
          shardDiscoveryIntervalMs: 200
          consumerGroup: lake
          fixed-types: status INT
          exitAfterFinish: false
        sink:
          type: paimon
          catalog.properties.warehouse: %s
        pipeline:
          parallelism: 2
          execution.checkpointing.interval: 200 ms
        """
            .formatted(server.endpoint(), SlsServer.ACCESS_ID, SlsServer.ACCESS_KEY, warehouse);
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private String draining() {
    return yaml.replace("exitAfterFinish: false", "exitAfterFinish: true");
  }

  @Test
  void aPipelineStopsAndResumesAcrossSplitsAndMerges() {
    server.put(0, logs("a"));
    PipelineRun run = lake.start(yaml, StartOptions.SAFE);
    server.put(0, logs("b"));
    List<Integer> halves = server.split(0);
    server.put(halves.get(0), List.of(Map.of("id", "c", "status", "200")));
    server.throttle(2);
    await()
        .atMost(Duration.ofSeconds(40))
        .until(() -> lake.rows("shop.access").size() == 3 && server.checkpoints("lake") != null);
    run.stop();
    TestLake.end(run);

    server.put(halves.get(1), logs("d"));
    int merged = server.merge(halves.get(0), halves.get(1));
    server.put(merged, List.of(Map.of("id", "e", "code", "007")));
    server.expire(0, 2);
    lake.drain(draining());
    assertThat(lake.rows("shop.access", "id", "status", "code"))
        .containsExactlyInAnyOrder(
            "a|NULL|NULL", "b|NULL|NULL", "c|200|NULL", "d|NULL|NULL", "e|NULL|007");
    assertThat(lake.schema("shop.access")).contains("status INT", "code STRING");

    server.put(merged, logs("lost"));
    server.split(merged);
    server.expire(merged, 2);
    assertThat(lake.failure(draining())).contains("SLS deleted shard " + merged);
  }
}
