package dev.weir.pipeline.run;

import dev.weir.pipeline.job.TaskReport;
import dev.weir.pipeline.status.Counts;
import dev.weir.pipeline.status.Reject;
import dev.weir.pipeline.status.RunStatus;
import dev.weir.pipeline.status.SchemaChange;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Adds up what a job's tasks report. A task that restarts counts from zero, but its events stay.
 */
final class RunReports {
  private static final int KEPT_EVENTS = 1_000;

  private final Map<Integer, TaskReport> latest = new HashMap<>();
  private final NavigableSet<SchemaChange> changes =
      new TreeSet<>(
          Comparator.comparing(SchemaChange::time)
              .thenComparing(SchemaChange::table)
              .thenComparing(SchemaChange::description));
  private final NavigableSet<Reject> rejects =
      new TreeSet<>(Comparator.comparing(Reject::time).thenComparing(Reject::position));

  RunReports(List<SchemaChange> atLaunch) {
    changes.addAll(atLaunch);
  }

  void take(List<TaskReport> reports) {
    for (TaskReport report : reports) {
      latest.put(report.task(), report);
      keep(changes, report.changes());
      keep(rejects, report.rejects());
    }
  }

  private static <T> void keep(NavigableSet<T> events, List<T> more) {
    events.addAll(more);
    while (events.size() > KEPT_EVENTS) {
      events.pollFirst();
    }
  }

  Set<TaskReport.Link> links() {
    return latest.values().stream()
        .flatMap(task -> task.links().stream())
        .collect(Collectors.toSet());
  }

  RunStatus status(RunStatus.State state, @Nullable String failure) {
    Collection<TaskReport> tasks = latest.values();
    Instant lastCheckpoint =
        tasks.stream()
            .map(TaskReport::lastCheckpoint)
            .filter(Objects::nonNull)
            .max(Comparator.naturalOrder())
            .orElse(null);
    return new RunStatus(
        state,
        tasks.stream().map(TaskReport::counts).reduce(Counts.NONE, Counts::plus),
        tasks.stream().mapToLong(TaskReport::checkpoints).max().orElse(0),
        lastCheckpoint,
        List.copyOf(changes),
        List.copyOf(rejects),
        failure);
  }
}
