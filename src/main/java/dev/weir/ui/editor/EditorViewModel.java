package dev.weir.ui.editor;

import dev.weir.engine.SqlSession;
import dev.weir.problem.Cancellation;
import dev.weir.problem.ProblemException;
import dev.weir.queries.Namespace;
import dev.weir.queries.RunListener;
import dev.weir.queries.ScriptRun;
import dev.weir.sql.Lexer;
import dev.weir.sql.Script;
import dev.weir.sql.Statement;
import dev.weir.ui.support.Background;
import java.util.List;
import java.util.Optional;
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
import org.jspecify.annotations.Nullable;

/** One query tab: its session, and what is running in it. */
final class EditorViewModel {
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

  final BooleanProperty live;
  final BooleanProperty running = new SimpleBooleanProperty();
  final ObjectProperty<Namespace> namespace;
  final ObjectProperty<ScriptRun.@Nullable Fault> fault = new SimpleObjectProperty<>();

  /** Counts the runs that held a statement such as CREATE or DROP. */
  final IntegerProperty definitionsRun = new SimpleIntegerProperty();

  private final EditorServices services;
  private final Background background;
  private final Document document;
  private final Supplier<RunListener> runs;
  private final Consumer<ProblemException> problems;
  private final Cancellation closed;
  private @Nullable SqlSession session;
  private @Nullable Statement lastFailed;
  private volatile List<String> functions = List.of();
  private boolean functionsAsked;
  private Cancellation run = new Cancellation();
  private volatile @Nullable ScriptRun script;

  private record RunEnd(Optional<ScriptRun.Fault> fault, Namespace namespace, boolean live) {}

  /**
   * @param runs makes the results ready for a run
   */
  EditorViewModel(
      EditorServices services,
      Document document,
      Supplier<RunListener> runs,
      Consumer<ProblemException> problems) {
    this.services = services;
    this.background = services.background();
    this.document = document;
    this.runs = runs;
    this.problems = problems;
    live = document.live;
    namespace = document.namespace;
    closed = document.closed;
    closed.onCancel(this::end);
  }

  void run(Scope scope, int selectionStart, int selectionEnd) {
    Supplier<String> snapshot = document.snapshot();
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
    long editsAtStart = document.edits();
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
          fault.set(document.edits() == editsAtStart ? end.fault().orElse(null) : null);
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
    return new SqlCompleter(services.names(), namespace.get(), functions);
  }

  private void end() {
    Cancellation last = run;
    background.execute(
        () -> {
          last.cancel();
          closeSession();
        },
        problems);
  }

  private synchronized void closeSession() {
    if (session != null) {
      session.close();
    }
  }
}
