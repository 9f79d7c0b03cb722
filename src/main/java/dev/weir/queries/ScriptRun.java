package dev.weir.queries;

import dev.weir.engine.SqlSession;
import dev.weir.engine.StatementException;
import dev.weir.problem.Cancellation;
import dev.weir.problem.ProblemException;
import dev.weir.result.ResultListener;
import dev.weir.sql.Lexer;
import dev.weir.sql.Quoting;
import dev.weir.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;

/** Runs a tab's statements in order, stopping at the first that fails. */
public final class ScriptRun {
  /** A statement that failed, and the part of the script to blame. */
  public record Fault(Statement statement, int start, int end) {}

  private static final Pattern WRITE =
      Pattern.compile(
          "(?i)(INSERT|UPSERT|UPDATE|DELETE|EXECUTE|BEGIN|REPLACE|CREATE\\s+(OR|TABLE|DATABASE))\\b");

  private final SqlSession session;
  private final RunListener listener;
  private final Cancellation cancellation;
  private volatile List<Statement> unfinished = List.of();
  private Namespace toEnter = Namespace.DEFAULT;

  public ScriptRun(SqlSession session, RunListener listener, Cancellation cancellation) {
    this.session = session;
    this.listener = listener;
    this.cancellation = cancellation;
  }

  /** Where the run left its tab. One that was stopped before it got to its namespace keeps it. */
  public Namespace namespace() {
    return cancellation.isCancelled() && !toEnter.equals(Namespace.DEFAULT)
        ? toEnter
        : namespaceOf(session);
  }

  /** Whether ending the run now would leave a write undone. Any thread may ask. */
  public boolean isWriting() {
    return unfinished.stream().anyMatch(statement -> WRITE.matcher(statement.text()).lookingAt());
  }

  private static Namespace namespaceOf(SqlSession session) {
    return new Namespace(session.currentCatalog(), session.currentDatabase());
  }

  /** Moves the session to the namespace first, if it is not there. */
  public Optional<Fault> run(List<Statement> statements, Namespace namespace) {
    toEnter = namespace;
    for (int i = 0; i < statements.size(); i++) {
      Statement statement = statements.get(i);
      unfinished = statements.subList(i, statements.size());
      ResultListener results = listener.started(statement.text(), session.zone());
      try {
        cancellation.throwIfCancelled();
        enter(toEnter, results);
        toEnter = Namespace.DEFAULT;
        session.execute(statement.text(), results, cancellation);
        listener.finished();
      } catch (CancellationException e) {
        listener.cancelled();
        break;
      } catch (RuntimeException | Error e) {
        listener.failed(e);
        return Optional.of(fault(statement, e));
      }
    }
    return Optional.empty();
  }

  private void enter(Namespace namespace, ResultListener results) {
    if (namespace.equals(Namespace.DEFAULT) || namespace.equals(namespaceOf(session))) {
      return;
    }
    String path = Quoting.path(namespace.catalog(), namespace.database());
    try {
      session.execute("USE " + path, results, cancellation);
    } catch (ProblemException e) {
      throw new ProblemException(
          "This tab cannot use %s, so nothing ran. %s".formatted(path, e.getMessage()), e);
    }
  }

  /** With no place of its own, a failure is put on the statement's first word. */
  private static Fault fault(Statement statement, Throwable failure) {
    Optional<StatementException.Place> place =
        failure instanceof StatementException known ? known.place() : Optional.empty();
    int start = place.map(StatementException.Place::start).orElse(0);
    int end =
        place
            .map(StatementException.Place::end)
            .orElseGet(() -> Lexer.tokens(statement.text()).get(0).end());
    return new Fault(statement, statement.start() + start, statement.start() + end);
  }
}
