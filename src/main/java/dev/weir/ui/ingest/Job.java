package dev.weir.ui.ingest;

import dev.weir.pipeline.plan.Definition;
import dev.weir.pipeline.run.PipelineRun;
import dev.weir.pipeline.status.Counts;
import dev.weir.pipeline.status.RunStatus;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline as the Jobs tab shows it at one moment.
 *
 * @param source the topics or the logstore, as the user named them
 * @param run this process's latest run of it; with none, only its saved state is known
 * @param notices what its start had to say
 */
record Job(
    String id,
    String name,
    Definition definition,
    String source,
    List<String> tables,
    @Nullable PipelineRun run,
    RunStatus status,
    List<Pace> history,
    List<String> notices) {

  static final RunStatus NOT_RUN =
      new RunStatus(RunStatus.State.STOPPED, Counts.NONE, 0, null, List.of(), List.of(), null);

  boolean isActive() {
    return !status.state().hasEnded();
  }

  /** Names its text and its style class. */
  String stateKey() {
    return run == null ? "saved" : status.state().name().toLowerCase(Locale.ROOT);
  }

  /** Messages a second. */
  long rate() {
    return history.isEmpty() || !isActive()
        ? 0
        : Math.round(history.get(history.size() - 1).rate());
  }
}
