package dev.weir.pipeline.target.paimon;

import java.io.IOException;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.runtime.execution.Environment;

/**
 * Holds the writers of buckets back until the committer has published what the restored checkpoint
 * still owed. A writer numbers its rows on from the files that it finds, so it must find them all.
 * All tasks of a sink restart together, and so share their attempt number.
 */
final class Recovery {
  private static final int NONE = -1;
  private static final long POLL_MILLIS = 10;

  private Recovery() {}

  static void announce(Environment task, WriteSettings sink) throws IOException {
    latest(task, sink, task.getTaskInfo().getAttemptNumber());
  }

  static void await(Environment task, WriteSettings sink) throws IOException, InterruptedException {
    while (latest(task, sink, NONE) < task.getTaskInfo().getAttemptNumber()) {
      Thread.sleep(POLL_MILLIS);
    }
  }

  private static int latest(Environment task, WriteSettings sink, int attempt) throws IOException {
    return task.getGlobalAggregateManager()
        .updateGlobalAggregate(sink.uid() + "-recovered", attempt, new Highest());
  }

  private static final class Highest implements AggregateFunction<Integer, Integer, Integer> {
    private static final long serialVersionUID = 1;

    @Override
    public Integer createAccumulator() {
      return NONE;
    }

    @Override
    public Integer add(Integer attempt, Integer highest) {
      return Math.max(attempt, highest);
    }

    @Override
    public Integer getResult(Integer highest) {
      return highest;
    }

    @Override
    public Integer merge(Integer one, Integer other) {
      return add(one, other);
    }
  }
}
