package dev.weir.engine;

import dev.weir.connection.Catalogs;
import dev.weir.connection.Connections;
import dev.weir.connection.Secrets;
import dev.weir.home.WeirHome;
import dev.weir.pipeline.run.Pipelines;
import dev.weir.problem.Cancellation;
import dev.weir.problem.ProblemException;
import dev.weir.result.ResultColumn;
import dev.weir.result.ResultListener;
import dev.weir.result.ResultRow;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one embedded cluster that all sessions share. It starts when first needed. */
public final class Engine implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Engine.class);
  private static final String WARM_UP =
      "SELECT k, COUNT(*), SUM(n) FROM (VALUES ('a', 1), ('b', 2)) AS t (k, n)"
          + " WHERE n > 0 GROUP BY k ORDER BY k";

  private final WeirHome home;
  private final Secrets secrets;
  private final Connections connections;
  private final Catalogs catalogs;
  private final Pipelines pipelines;
  private final List<Consumer<EngineState>> listeners = new CopyOnWriteArrayList<>();
  private volatile EngineState state = EngineState.STOPPED;
  private @Nullable CompletableFuture<MiniCluster> cluster;

  public Engine(WeirHome home, Secrets secrets, Connections connections, Catalogs catalogs) {
    this.home = home;
    this.secrets = secrets;
    this.connections = connections;
    this.catalogs = catalogs;
    this.pipelines = new Pipelines(home, this::cluster);
  }

  public Pipelines pipelines() {
    return pipelines;
  }

  WeirHome home() {
    return home;
  }

  /** Cheap: nothing of Flink is loaded before the session's first statement. */
  public SqlSession newSession() {
    return new FlinkSession(this, secrets, connections, catalogs);
  }

  public EngineState state() {
    return state;
  }

  /** The listener is called on any thread. */
  public void onStateChange(Consumer<EngineState> listener) {
    listeners.add(listener);
  }

  /** Starts the cluster and runs a small query, so that the user's first one is quick. */
  public void startInBackground() {
    inBackground(
        "weir-engine-warm-up",
        () -> {
          try (SqlSession session = newSession()) {
            session.execute(WARM_UP, new Unheard(), new Cancellation());
          } catch (ProblemException e) {
            LOG.warn("The warm-up query failed", e);
          }
        });
  }

  /** Begins to start the cluster, unless it runs or is starting. */
  synchronized CompletableFuture<MiniCluster> cluster() {
    if (cluster == null || cluster.isCompletedExceptionally()) {
      CompletableFuture<MiniCluster> starting = new CompletableFuture<>();
      cluster = starting;
      become(EngineState.STARTING);
      inBackground("weir-engine-start", () -> start(starting));
    }
    return cluster;
  }

  private void start(CompletableFuture<MiniCluster> starting) {
    try {
      MiniCluster started =
          new QuietCluster(
              EngineDefaults.cluster(Files.createTempDirectory(home.tempDir(), "engine")));
      started.start();
      become(EngineState.READY);
      starting.complete(started);
    } catch (Exception | LinkageError e) {
      LOG.error("The engine did not start", e);
      become(EngineState.FAILED);
      starting.completeExceptionally(
          new ProblemException(
              "The SQL engine did not start: " + ExceptionUtils.getRootCauseMessage(e), e));
    }
  }

  private void become(EngineState next) {
    state = next;
    listeners.forEach(listener -> listener.accept(next));
  }

  private static void inBackground(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    thread.start();
  }

  /** Ends every job. A later statement starts the cluster again. */
  @Override
  public void close() {
    pipelines.close();
    CompletableFuture<MiniCluster> running;
    synchronized (this) {
      running = cluster;
      cluster = null;
    }
    if (running == null) {
      return;
    }
    try {
      running.thenCompose(MiniCluster::closeAsync).get(10, TimeUnit.SECONDS);
    } catch (ExecutionException | TimeoutException e) {
      LOG.warn("The engine did not stop cleanly", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    become(EngineState.STOPPED);
  }

  private static final class Unheard implements ResultListener {
    @Override
    public void columns(List<ResultColumn> columns, boolean live) {}

    @Override
    public void rows(List<ResultRow> rows) {}

    @Override
    public void notice(String text) {}
  }
}
