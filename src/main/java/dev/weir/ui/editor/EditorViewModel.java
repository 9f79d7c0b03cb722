package dev.weir.ui.editor;

import dev.weir.engine.SqlSession;
import dev.weir.problem.Cancellation;
import dev.weir.problem.ProblemException;
import dev.weir.queries.Draft;
import dev.weir.queries.FileSave;
import dev.weir.queries.FileStamp;
import dev.weir.queries.Namespace;
import dev.weir.queries.RunListener;
import dev.weir.queries.ScriptRun;
import dev.weir.sql.Lexer;
import dev.weir.sql.Script;
import dev.weir.sql.Statement;
import dev.weir.ui.support.Background;
import dev.weir.ui.support.Latest;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** One editor tab: its session, its file, and what is running in it. */
final class EditorViewModel {
  private static final Duration AUTOSAVE_INTERVAL = Duration.ofMillis(400);
  private static final Pattern DEFINITION = Pattern.compile("(?i)(CREATE|DROP|ALTER|ANALYZE)\\b");
  private static final String EXPLAIN = "EXPLAIN ";
  private static final Pattern SCAN_ALL =
      Pattern.compile("ANALYZE TABLE [^…]+? COMPUTE STATISTICS");

  /** Which part of the text a run takes. */
  enum Scope {
    /** The selection if there is one, else the statement at the caret. */
    CARET,
    SCRIPT,
    /** The plan of what CARET would run. */
    PLAN
  }

  final StringProperty title = new SimpleStringProperty();
  final StringProperty file = new SimpleStringProperty();
  final BooleanProperty modified = new SimpleBooleanProperty();
  final BooleanProperty live = new SimpleBooleanProperty();
  final BooleanProperty running = new SimpleBooleanProperty();
  final ObjectProperty<Namespace> namespace = new SimpleObjectProperty<>();
  final ObjectProperty<ScriptRun.@Nullable Fault> fault = new SimpleObjectProperty<>();

  /** Counts the runs that held a statement such as CREATE or DROP. */
  final IntegerProperty definitionsRun = new SimpleIntegerProperty();

  private final EditorServices services;
  private final Background background;
  private final Draft opened;
  private final Supplier<Supplier<String>> snapshots;
  private final Supplier<RunListener> runs;
  private final Consumer<ProblemException> problems;
  private final Cancellation closed = new Cancellation();
  private final Latest autosave;
  private @Nullable SqlSession session;
  private @Nullable Statement lastFailed;
  private volatile List<String> functions = List.of();
  private boolean functionsAsked;
  private Cancellation run = new Cancellation();
  private volatile @Nullable ScriptRun script;
  private FileStamp stamp;
  private long edits;
  private boolean autosavePending;

  private record RunEnd(Optional<ScriptRun.Fault> fault, Namespace namespace, boolean live) {}

  /**
   * @param snapshots freezes the text cheaply, to be put together on any thread
   * @param runs makes the results ready for a run
   */
  EditorViewModel(
      EditorServices services,
      Draft draft,
      Supplier<Supplier<String>> snapshots,
      Supplier<RunListener> runs,
      Consumer<ProblemException> problems) {
    this.services = services;
    this.background = services.background();
    this.opened = draft;
    this.snapshots = snapshots;
    this.runs = runs;
    this.problems = problems;
    this.autosave = new Latest(background);
    title.set(draft.title());
    file.set(draft.file());
    stamp = draft.stamp();
    modified.set(draft.modified());
    live.set(draft.live());
    namespace.set(draft.namespace());
    for (ObservableValue<?> stored : List.of(title, file, modified, live, namespace)) {
      stored.addListener((value, before, now) -> autosaveSoon());
    }
  }

  void edited() {
    edits++;
    fault.set(null);
    modified.set(true);
    autosaveSoon();
  }

  void run(Scope scope, int selectionStart, int selectionEnd) {
    Supplier<String> snapshot = snapshots.get();
    start(() -> statements(snapshot.get(), scope, selectionStart, selectionEnd));
  }

  private static List<Statement> statements(String text, Scope scope, int start, int end) {
    if (scope == Scope.SCRIPT) {
      return Script.split(text);
    }
    Stream<Statement> chosen =
        start == end
            ? Script.statementAt(text, start).stream()
            : Script.split(text.substring(start, end)).stream()
                .map(statement -> new Statement(statement.text(), start + statement.start()));
    return (scope == Scope.PLAN ? chosen.map(EditorViewModel::explained) : chosen).toList();
  }

  private static Statement explained(Statement statement) {
    String text = statement.text();
    return Lexer.tokens(text).get(0).is(text, "EXPLAIN")
        ? statement
        : new Statement(EXPLAIN + text, statement.start() - EXPLAIN.length());
  }

  /** Where a failure says that scanning the whole topic may help: scan, then try again. */
  Optional<Runnable> scanAll(String failure) {
    Matcher advice = SCAN_ALL.matcher(failure);
    if (!advice.find()) {
      return Optional.empty();
    }
    String scan = advice.group();
    return Optional.of(
        () -> {
          Statement failed = lastFailed;
          if (failed != null) {
            start(() -> List.of(new Statement(scan, failed.start()), failed));
          }
        });
  }

  private void start(Supplier<List<Statement>> chosen) {
    if (running.get()) {
      return;
    }
    running.set(true);
    run = new Cancellation();
    script = null;
    long editsAtStart = edits;
    background.run(
        closed,
        cancellation -> chosen.get(),
        statements -> {
          if (statements.isEmpty()) {
            running.set(false);
          } else {
            execute(statements, editsAtStart);
          }
        },
        this::abort);
  }

  private void execute(List<Statement> statements, long editsAtStart) {
    fault.set(null);
    RunListener listener = runs.get();
    Cancellation stop = run;
    Namespace startIn = namespace.get();
    boolean startLive = live.get();
    background.execute(() -> services.library().recordRun(join(statements)), problems);
    background.run(
        closed,
        cancellation -> {
          SqlSession own = session();
          if (own.isLive() != startLive) {
            own.setLive(startLive);
          }
          var started = new ScriptRun(own, listener, stop);
          script = started;
          Optional<ScriptRun.Fault> failure = started.run(statements, startIn);
          return new RunEnd(failure, started.namespace(), own.isLive());
        },
        end -> {
          // A choice made during the run outlasts it.
          if (namespace.get().equals(startIn)) {
            namespace.set(end.namespace());
          }
          if (live.get() == startLive) {
            live.set(end.live());
          }
          lastFailed = end.fault().map(ScriptRun.Fault::statement).orElse(null);
          fault.set(edits == editsAtStart ? end.fault().orElse(null) : null);
          running.set(false);
          if (statements.stream().anyMatch(s -> DEFINITION.matcher(s.text()).lookingAt())) {
            definitionsRun.set(definitionsRun.get() + 1);
          }
        },
        this::abort);
  }

  private static String join(List<Statement> statements) {
    return statements.stream().map(Statement::text).collect(Collectors.joining(";\n"));
  }

  private void abort(ProblemException problem) {
    running.set(false);
    problems.accept(problem);
  }

  boolean isWriting() {
    ScriptRun current = script;
    return running.get() && current != null && current.isWriting();
  }

  void stop() {
    // Whoever listens for it may talk to the cluster.
    background.execute(run::cancel, problems);
  }

  private synchronized SqlSession session() {
    closed.throwIfCancelled();
    if (session == null) {
      session = services.sessions().get();
    }
    return session;
  }

  /** A completer for the text as it is now. Functions join in once the engine has named them. */
  Completer completer() {
    if (!functionsAsked) {
      functionsAsked = true;
      background.run(
          closed,
          cancellation -> session().functionNames(),
          names -> functions = names,
          problem -> functionsAsked = false);
    }
    return new Completer(services.names(), namespace.get(), functions);
  }

  /**
   * @param ask gets what the save would lose, if anything, and the action that goes ahead
   */
  void saveTo(Path target, BiConsumer<List<FileSave.Loss>, Runnable> ask, Runnable saved) {
    long editsAtStart = edits;
    Draft tab = draft();
    background.run(
        closed,
        cancellation -> FileSave.plan(tab, target),
        save -> {
          if (save.losses().isEmpty()) {
            write(save, editsAtStart, saved);
          } else {
            ask.accept(save.losses(), () -> write(save, editsAtStart, saved));
          }
        },
        problems);
  }

  private void write(FileSave save, long editsAtStart, Runnable saved) {
    background.run(
        cancellation -> save.write(),
        written -> {
          stamp = written;
          file.set(save.target().toAbsolutePath().toString());
          title.set(save.target().getFileName().toString());
          modified.set(edits != editsAtStart);
          autosaveSoon();
          saved.run();
        },
        problems);
  }

  void autosaveSoon() {
    if (!autosavePending && !closed.isCancelled()) {
      autosavePending = true;
      autosave.after(
          AUTOSAVE_INTERVAL,
          () -> {
            autosavePending = false;
            keep();
            background.execute(services.drafts()::flush, problems);
          });
    }
  }

  private void keep() {
    services.drafts().put(draft());
  }

  private Draft draft() {
    return new Draft(
        opened.id(),
        opened.openedAt(),
        title.get(),
        snapshots.get().get(),
        file.get(),
        stamp,
        modified.get(),
        live.get(),
        namespace.get());
  }

  /** Stops what runs, and leaves the tab to come back at the next start. */
  void suspend() {
    if (autosavePending) {
      keep();
    }
    autosave.cancel();
    closed.cancel();
    Cancellation last = run;
    background.execute(
        () -> {
          last.cancel();
          closeSession();
        },
        problems);
  }

  /** Ends the tab for good. */
  void close() {
    suspend();
    services.drafts().remove(opened.id());
    background.execute(services.drafts()::flush, problems);
  }

  private synchronized void closeSession() {
    if (session != null) {
      session.close();
    }
  }
}
