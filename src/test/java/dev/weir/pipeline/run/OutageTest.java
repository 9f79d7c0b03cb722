package dev.weir.pipeline.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.pipeline.plan.StartOptions;
import dev.weir.pipeline.status.RunStatus.State;
import dev.weir.testing.TestBroker;
import dev.weir.testing.TestLake;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class OutageTest {
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  @Test
  void aPipelineOutlastsASilentBroker(@TempDir Path warehouse) throws Exception {
    TestLake lake = new TestLake(warehouse);
    String shared = TestBroker.shared().bootstrapServers();
    List<ProcessHandle> others = ProcessHandle.current().children().toList();
    try (TestBroker broker = TestBroker.start(Map.of())) {
      long pid =
          ProcessHandle.current()
              .children()
              .filter(child -> !others.contains(child))
              .findFirst()
              .orElseThrow()
              .pid();
      broker.send("logs", "{\"n\":1}");
      String yaml = lake.yaml("logs").replace(shared, broker.bootstrapServers());
      PipelineRun run = lake.start(yaml, StartOptions.SAFE);
      await().atMost(PATIENCE).until(() -> run.status().counts().messages() == 1);

      signal("STOP", pid);
      await().atMost(PATIENCE).until(() -> run.status().state() == State.RESTARTING);
      assertThat(run.status().failure()).contains(broker.bootstrapServers());
      signal("CONT", pid);
      broker.send("logs", "{\"n\":2}");

      await().atMost(PATIENCE).until(() -> lake.rows("logs").contains("2"));
      run.stop();
      assertThat(TestLake.end(run).state()).isEqualTo(State.STOPPED);
      assertThat(lake.rows("logs")).containsExactlyInAnyOrder("1", "2");
    }
  }

  private static void signal(String name, long pid) throws Exception {
    assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid).start().waitFor())
        .isZero();
  }
}
