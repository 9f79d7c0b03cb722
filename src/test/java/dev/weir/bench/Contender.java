package dev.weir.bench;

import dev.weir.connection.Connection;
import dev.weir.engine.SqlSession;
import dev.weir.home.WeirHome;
import dev.weir.pipeline.plan.StartOptions;
import dev.weir.pipeline.yaml.PipelineYaml;
import dev.weir.problem.Cancellation;
import dev.weir.sql.Script;
import dev.weir.testing.StockResults;
import dev.weir.testing.TestSql.Result;
import dev.weir.workspace.Workspace;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;

/**
 * One side of a benchmark, in a process of its own. For each line "mode query" that it reads, it
 * prints the seconds taken, the number of rows and a hash of them. With the mode "land", the query
 * is the path of a pipeline.
 */
public final class Contender {
  private interface Engine {
    List<String> rows(String mode, String query) throws Exception;
  }

  private Contender() {}

  /** Arguments: "weir" and the broker's address, or "stock" and a file of DDL. */
  public static void main(String[] arguments) throws Exception {
    // A cluster's threads would keep a failed process, and so the benchmark, waiting.
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (thread, failure) -> {
              System.err.println(ExceptionUtils.getStackTrace(failure));
              System.exit(1);
            });
    Engine engine = arguments[0].equals("weir") ? weir(arguments[1]) : stock(Path.of(arguments[1]));
    var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = requests.readLine(); line != null; line = requests.readLine()) {
      String[] request = line.split(" ", 2);
      long start = System.nanoTime();
      List<String> rows = engine.rows(request[0], request[1]);
      double seconds = (System.nanoTime() - start) / 1e9;
      System.out.println(
          seconds + " " + rows.size() + " " + rows.stream().sorted().toList().hashCode());
    }
    System.exit(0);
  }

  private static Engine weir(String servers) {
    Workspace workspace = Workspace.open(WeirHome.locate());
    Map<String, String> options = Map.of("type", "kafka", "properties.bootstrap.servers", servers);
    workspace.connections().save(new Connection("bench", options, null), notice -> {});
    SqlSession session = workspace.newSession();
    return (mode, query) -> {
      if (mode.equals("land")) {
        var pipeline = PipelineYaml.read(Path.of(query), workspace.secrets());
        var run =
            workspace
                .pipelines()
                .start(pipeline, StartOptions.SAFE, notice -> {}, new Cancellation());
        run.ended().join();
        if (run.failure().isPresent()) {
          throw run.failure().get();
        }
        return List.of();
      }
      Result result = new Result();
      session.execute(query.replace("%s", "bench.kafka.events"), result, result.cancellation);
      return result.rows();
    };
  }

  /** Flink SQL on a standing cluster, tuned as its OLAP guide advises, with a tuned consumer. */
  private static Engine stock(Path ddl) throws Exception {
    int cores = Runtime.getRuntime().availableProcessors();
    Map<String, String> settings =
        Map.of(
            "rest.bind-port", "0",
            "rest.bind-address", "127.0.0.1",
            "rest.address", "127.0.0.1",
            "jobmanager.scheduler", "Default",
            "slotmanager.requirement-check.delay", "0 ms",
            "taskmanager.memory.managed.size", "1g");
    MiniCluster cluster =
        new MiniCluster(
            new MiniClusterConfiguration.Builder()
                .setConfiguration(Configuration.fromMap(settings))
                .setCommonBindAddress("127.0.0.1")
                .setNumSlotsPerTaskManager(cores * 2)
                .build());
    cluster.start();
    String script = Files.readString(ddl);
    int port = cluster.getRestAddress().get().getPort();
    return (mode, query) -> {
      Configuration configuration = Configuration.fromMap(settings);
      Map.of(
              "execution.target", "remote",
              "rest.port", "" + port,
              "execution.runtime-mode", mode,
              "parallelism.default", "" + cores,
              "pipeline.object-reuse", "true",
              "execution.batch-shuffle-mode", "ALL_EXCHANGES_PIPELINED",
              "table.exec.mini-batch.enabled", "" + query.contains("COUNT"),
              "table.exec.mini-batch.allow-latency", "1 s",
              "table.exec.mini-batch.size", "50000")
          .forEach(configuration::setString);
      TableEnvironment flink =
          TableEnvironment.create(
              EnvironmentSettings.newInstance().withConfiguration(configuration).build());
      Script.split(script).forEach(statement -> flink.executeSql(statement.text()));
      if (query.contains("INSERT INTO")) {
        for (var statement : Script.split(query)) {
          flink.executeSql(statement.text()).await();
        }
        return List.of();
      }
      int limit =
          query.contains(" LIMIT ")
              ? Integer.parseInt(query.replaceAll(".* LIMIT ", ""))
              : Integer.MAX_VALUE;
      return StockResults.rows(flink, query.replace("%s", "events_view"), limit);
    };
  }
}
