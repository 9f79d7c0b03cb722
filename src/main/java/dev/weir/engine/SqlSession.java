package dev.weir.engine;

import dev.weir.problem.Cancellation;
import dev.weir.result.ResultListener;
import java.time.ZoneId;
import java.util.List;

/** A run of statements that share settings, a current catalog and temporary objects. */
public interface SqlSession extends AutoCloseable {
  /**
   * Runs one statement to its end; calls from several threads take turns.
   *
   * @throws StatementException if it fails
   * @throws java.util.concurrent.CancellationException once a cancelled statement has stopped
   */
  void execute(String statement, ResultListener listener, Cancellation cancellation);

  /** Whether queries keep reading, as after SET 'execution.runtime-mode' = 'streaming'. */
  boolean isLive();

  void setLive(boolean live);

  /** The zone that instants are shown in: 'table.local-time-zone'. */
  ZoneId zone();

  String currentCatalog();

  String currentDatabase();

  /** Names of the functions that can be called, for completion. May wait for the engine. */
  List<String> functionNames();

  @Override
  void close();
}
