package dev.weir.queries;

import dev.weir.result.ResultListener;
import java.time.ZoneId;

/** Follows a run of statements, on the thread that runs them. */
public interface RunListener {
  /** Returns where the statement's result goes. Exactly one of the other methods follows. */
  ResultListener started(String statement, ZoneId zone);

  void finished();

  void cancelled();

  /** Ends the run. */
  void failed(Throwable failure);
}
