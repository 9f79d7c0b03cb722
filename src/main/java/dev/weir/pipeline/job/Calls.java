package dev.weir.pipeline.job;

import dev.weir.pipeline.fit.Tables;
import java.util.List;
import org.apache.flink.runtime.operators.coordination.CoordinationRequest;
import org.apache.flink.runtime.operators.coordination.CoordinationResponse;
import org.jspecify.annotations.Nullable;

/** What the coordinator is asked, and what it answers. */
public final class Calls {
  private Calls() {}

  record AskTables(Tables.Request request) implements CoordinationRequest {}

  /** A failure travels as a value, so that it arrives as it was thrown. */
  record TablesAnswer(Tables.@Nullable Answer answer, @Nullable RuntimeException failure)
      implements CoordinationResponse {}

  record Report(TaskReport report) implements CoordinationRequest {}

  record RejectedInJob(long count) implements CoordinationResponse {}

  record AskProgress() implements CoordinationRequest {}

  /**
   * The latest report of each task that runs.
   *
   * @param failure why the job last restarted, until all its tasks run again
   */
  public record Progress(List<TaskReport> tasks, @Nullable String failure)
      implements CoordinationResponse {}
}
