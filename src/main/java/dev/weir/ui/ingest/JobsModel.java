package dev.weir.ui.ingest;

import dev.weir.pipeline.plan.Pipeline;
import dev.weir.pipeline.run.PipelineRun;
import dev.weir.pipeline.run.SavedPipeline;
import dev.weir.pipeline.status.RunStatus;
import dev.weir.problem.Cancellation;
import dev.weir.problem.ProblemException;
import dev.weir.ui.support.Background;
import dev.weir.ui.support.Latest;
import dev.weir.ui.support.PaneState;
import dev.weir.ui.support.Texts;
import dev.weir.workspace.Workspace;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The window's pipelines, running or saved. It watches them whether or not Jobs is open. */
public final class JobsModel {
  private static final Texts TEXTS = Texts.of(JobsModel.class);
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(500);

  private record Listing(List<PipelineRun> runs, List<SavedPipeline> saved) {}

  /** The names of the jobs that have not ended. */
  public final ObjectProperty<List<String>> active = new SimpleObjectProperty<>(List.of());

  /** One entry for each pipeline, which stays while its job changes. */
  final ObservableList<ObjectProperty<Job>> jobs = FXCollections.observableArrayList();

  /** The id of the job that is shown. */
  final StringProperty chosen = new SimpleStringProperty("");

  final ObjectProperty<PaneState> state =
      new SimpleObjectProperty<>(PaneState.loading(TEXTS.get("loading")));
  final Workspace workspace;
  final Background background;

  private final Runnable tablesChanged;
  private final Consumer<ProblemException> problems;
  private final Latest reading;
  private final Latest looking;
  private final Map<PipelineRun, List<String>> notices = new WeakHashMap<>();
  private final Cancellation closed = new Cancellation();
  private Listing listing = new Listing(List.of(), List.of());

  /**
   * @param tablesChanged hears when a job has created or altered a table
   */
  public JobsModel(
      Workspace workspace,
      Background background,
      Runnable tablesChanged,
      Consumer<ProblemException> problems) {
    this.workspace = workspace;
    this.background = background;
    this.tablesChanged = tablesChanged;
    this.problems = problems;
    reading = new Latest(background);
    looking = new Latest(background);
    background.execute(
        () -> workspace.pipelines().onChange(() -> background.later(closed, this::refresh)),
        problems);
  }

  /** Reads the saved pipelines again; another process may have added some. */
  public void refresh() {
    reading.run(
        cancellation -> new Listing(workspace.pipelines().runs(), workspace.pipelines().saved()),
        found -> {
          listing = found;
          state.set(PaneState.READY);
          look();
        },
        problem -> {
          state.set(PaneState.failed(TEXTS.get("jobs.failed"), problem).withRetry(this::refresh));
          // Jobs that run must still be asked about before a quit.
          listing = new Listing(workspace.pipelines().runs(), List.of());
          look();
        });
  }

  void started(PipelineRun run, List<String> said) {
    notices.put(run, said);
    chosen.set(run.id());
    refresh();
  }

  void forget(Job job) {
    background.execute(() -> workspace.pipelines().forget(job.id()), problems);
  }

  /** Stops watching. */
  public void close() {
    closed.cancel();
    reading.cancel();
    looking.cancel();
  }

  private void look() {
    Map<String, ObjectProperty<Job>> known = new HashMap<>();
    jobs.forEach(entry -> known.put(entry.get().id(), entry));
    List<ObjectProperty<Job>> entries = new ArrayList<>();
    boolean altered = false;
    boolean committed = false;
    for (Job now : current(known)) {
      ObjectProperty<Job> entry = known.getOrDefault(now.id(), new SimpleObjectProperty<>());
      RunStatus before = entry.get() == null ? Job.NOT_RUN : entry.get().status();
      altered |= !now.status().changes().equals(before.changes());
      committed |= now.status().checkpoints() != before.checkpoints();
      String failure = now.status().failure();
      if (failure != null && !now.isActive() && !now.status().equals(before)) {
        problems.accept(new ProblemException(TEXTS.get("job.failed", now.name(), failure)));
      }
      entry.set(now);
      entries.add(entry);
    }
    if (!jobs.equals(entries)) {
      jobs.setAll(entries);
    }
    active.set(
        entries.stream().map(ObjectProperty::get).filter(Job::isActive).map(Job::name).toList());
    if (altered) {
      tablesChanged.run();
    }
    if (!active.get().isEmpty()) {
      // Which tables a job lands in is known from its saved state.
      looking.after(BETWEEN_LOOKS, altered || committed ? this::refresh : this::look);
    }
  }

  /** This process's runs come first. */
  private List<Job> current(Map<String, ObjectProperty<Job>> known) {
    Map<String, Job> all = new HashMap<>();
    for (SavedPipeline saved : listing.saved) {
      all.put(
          saved.id(),
          new Job(
              saved.id(),
              saved.name(),
              saved.definition(),
              saved.selection(),
              saved.tables(),
              null,
              Job.NOT_RUN,
              List.of(),
              List.of()));
    }
    for (PipelineRun run : listing.runs) {
      Job saved = all.get(run.id());
      ObjectProperty<Job> shown = known.get(run.id());
      all.put(
          run.id(),
          jobOf(
              run,
              saved == null ? List.of() : saved.tables(),
              shown != null && run.equals(shown.get().run()) ? shown.get().history() : List.of()));
    }
    return all.values().stream()
        .sorted(
            Comparator.comparing((Job job) -> job.run() == null)
                .thenComparing(Job::name, String.CASE_INSENSITIVE_ORDER)
                .thenComparing(Job::id))
        .toList();
  }

  private Job jobOf(PipelineRun run, List<String> tables, List<Pace> history) {
    Pipeline pipeline = run.pipeline();
    RunStatus status = run.status();
    return new Job(
        run.id(),
        pipeline.name(),
        pipeline.definition(),
        pipeline.feed().selection(),
        tables,
        run,
        status,
        status.state().hasEnded() ? history : Pace.extend(history, Instant.now(), status.counts()),
        notices.getOrDefault(run, List.of()));
  }
}
