package dev.weir.ui.results;

import dev.weir.problem.Cancellation;
import dev.weir.problem.ProblemException;
import dev.weir.queries.RunListener;
import dev.weir.result.RowSet;
import dev.weir.result.ScanProgress;
import dev.weir.ui.support.Background;
import dev.weir.ui.support.Handoff;
import dev.weir.ui.support.PaneState;
import dev.weir.ui.support.Texts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.apache.commons.lang3.SystemUtils;
import org.jspecify.annotations.Nullable;

/** The statements of the latest run, and what is said about the one that is chosen. */
final class ResultsViewModel {
  private static final Texts TEXTS = Texts.of(ResultsViewModel.class);
  private static final int OUTCOMES_PER_DELIVERY = 200;

  final ObservableList<Outcome> outcomes = FXCollections.observableArrayList();
  final ObjectProperty<@Nullable Outcome> chosen = new SimpleObjectProperty<>();
  final ObjectProperty<PaneState> state = new SimpleObjectProperty<>(idle());
  final StringProperty status = new SimpleStringProperty("");
  final StringProperty banner = new SimpleStringProperty("");

  /** What stands in the grid while it has no rows. */
  final StringProperty whyEmpty = new SimpleStringProperty("");

  final ObjectProperty<@Nullable Question> question = new SimpleObjectProperty<>();
  final RowsViewModel rows;

  private final Background background;
  private final Supplier<Path> tempDir;
  private final Consumer<ProblemException> problems;
  private final Function<String, Optional<PaneState.Action>> remedies;
  private Cancellation listening = new Cancellation();

  /**
   * @param remedies gives the button, if any, that goes with a failure's message
   */
  ResultsViewModel(
      Background background,
      Supplier<Path> tempDir,
      Consumer<ProblemException> problems,
      Function<String, Optional<PaneState.Action>> remedies) {
    this.background = background;
    this.tempDir = tempDir;
    this.problems = problems;
    this.remedies = remedies;
    rows = new RowsViewModel(background, problems, this::describe);
    rows.shown.subscribe((before, now) -> describe());
    rows.arranging.subscribe((before, now) -> describe());
  }

  /** Drops the last run's results, and follows a new run. */
  RunListener newRun() {
    clear();
    Cancellation run = listening;
    var handoff =
        new Handoff<Outcome>(
            background, OUTCOMES_PER_DELIVERY, run, batch -> batch.forEach(this::update));
    return new RunRecorder(
        tempDir, outcome -> handoff.put(List.of(outcome)), asked -> ask(asked, run));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The statement is what waits for the answer.
  private void ask(Question asked, Cancellation run) {
    run.onCancel(() -> asked.answer().complete(false));
    background.later(run, () -> question.set(asked));
    asked.answer().thenRun(() -> background.later(() -> withdraw(asked)));
  }

  private void withdraw(Question answered) {
    if (answered.equals(question.get())) {
      question.set(null);
    }
  }

  void clear() {
    listening.cancel();
    listening = new Cancellation();
    choose(null);
    outcomes.forEach(this::release);
    outcomes.clear();
  }

  void choose(@Nullable Outcome outcome) {
    chosen.set(outcome);
    rows.show(outcome == null ? null : outcome.result());
    describe();
  }

  private void update(Outcome outcome) {
    Outcome before = null;
    if (outcome.index() < outcomes.size()) {
      before = outcomes.set(outcome.index(), outcome);
    } else {
      outcomes.add(outcome);
    }
    Outcome current = chosen.get();
    boolean cameToStandOut = outcome.standsOut() && (before == null || !before.standsOut());
    if (current == null
        || current.index() == outcome.index()
        || !current.standsOut()
        || cameToStandOut) {
      choose(outcome);
    }
    if (before != null && before.result() != outcome.result()) {
      release(before);
    }
  }

  private void release(Outcome outcome) {
    if (outcome.result() != null) {
      background.execute(outcome.result()::release, problems);
    }
  }

  private void describe() {
    Outcome outcome = chosen.get();
    state.set(outcome == null ? idle() : stateOf(outcome));
    status.set(outcome == null ? "" : statusOf(outcome));
    banner.set(outcome == null || outcome.result() == null ? "" : bannerOf(outcome));
    whyEmpty.set(outcome == null || rows.shown.get().rows().size() > 0 ? "" : whyEmpty(outcome));
  }

  private String whyEmpty(Outcome outcome) {
    if (rows.shown.get().held().size() > 0) {
      return TEXTS.get("rows.none.matching");
    } else if (outcome.phase() == Outcome.Phase.RUNNING) {
      return TEXTS.get("rows.none.yet");
    }
    return rows.isCurrent() ? TEXTS.get("rows.none") : "";
  }

  private static PaneState idle() {
    return PaneState.empty(
        TEXTS.get("idle"), TEXTS.get(SystemUtils.IS_OS_MAC ? "idle.hint.mac" : "idle.hint"));
  }

  private PaneState stateOf(Outcome outcome) {
    if (outcome.result() != null) {
      return PaneState.READY;
    }
    String notices = String.join("\n", outcome.notices());
    return switch (outcome.phase()) {
      case RUNNING -> PaneState.loading(TEXTS.get("running"));
      case CANCELLED -> PaneState.empty(TEXTS.get("cancelled"), notices);
      case FINISHED ->
          PaneState.done(
              TEXTS.count("finished", outcome.index() + 1L),
              notices.isEmpty() ? outcome.summary() : notices);
      case FAILED ->
          new PaneState(
              PaneState.Kind.FAILED,
              outcome.index() == 0
                  ? TEXTS.get("failed")
                  : TEXTS.get("failed.nth", outcome.index() + 1),
              outcome.failure(),
              remedies.apply(outcome.failure()).stream().toList());
    };
  }

  private String statusOf(Outcome outcome) {
    List<String> parts = new ArrayList<>();
    RowsViewModel.Shown shown = rows.shown.get();
    if (outcome.result() != null && !outcome.isPlan()) {
      String total = TEXTS.count("rows", shown.held().total());
      boolean filtered = shown.rows().size() < shown.held().size();
      parts.add(filtered ? TEXTS.get("rows.matching", shown.rows().size(), total) : total);
    }
    ScanProgress progress = outcome.progress();
    if (progress != null && progress.messages() > 0) {
      parts.add(TEXTS.count("scanned", progress.messages()));
    }
    if (outcome.phase() == Outcome.Phase.RUNNING && progress != null) {
      progress.fraction().ifPresent(done -> parts.add(TEXTS.get("percent", (int) (100 * done))));
    }
    // The time moves on with each report of progress, and there is none before the job runs.
    boolean preparing = outcome.phase() == Outcome.Phase.RUNNING && progress == null;
    parts.add(preparing ? TEXTS.get("preparing") : outcome.time());
    if (outcome.result() != null && outcome.result().isLive()) {
      parts.add(TEXTS.get(outcome.phase() == Outcome.Phase.RUNNING ? "live" : "live.ended"));
    }
    if (rows.arranging.get()) {
      parts.add(TEXTS.get("arranging"));
    }
    return String.join("  ·  ", parts);
  }

  /** Why a copy or an export of a bounded result, or of its shown rows, is not the whole of it. */
  List<String> gaps(boolean onlyShown) {
    Outcome outcome = chosen.get();
    List<String> gaps = new ArrayList<>();
    if (outcome != null && outcome.result() != null && !outcome.result().isLive()) {
      RowSet held = rows.shown.get().held();
      if (onlyShown && held.size() < held.total()) {
        gaps.add(TEXTS.get("partial.shown", held.size(), held.total()));
      }
      if (outcome.phase() != Outcome.Phase.FINISHED) {
        gaps.add(TEXTS.get("unfinished"));
      }
    }
    return gaps;
  }

  private String bannerOf(Outcome outcome) {
    boolean live = Objects.requireNonNull(outcome.result()).isLive();
    RowSet held = rows.shown.get().held();
    List<String> lines = new ArrayList<>(outcome.notices());
    if (held.size() < held.total()) {
      lines.add(TEXTS.get(live ? "partial.live" : "partial", held.size(), held.total()));
    }
    if (outcome.phase() == Outcome.Phase.CANCELLED && !live) {
      lines.add(TEXTS.get("incomplete"));
    } else if (outcome.phase() == Outcome.Phase.FAILED) {
      lines.add(outcome.failure());
    }
    return String.join("\n", lines);
  }
}
