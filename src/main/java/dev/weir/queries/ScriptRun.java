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

/** Runs a tab's statements in order, stopping at the first that fails. */
public final class ScriptRun {
  /** A statement that failed, and the part of the script to blame. */
  public record Fault(Statement statement, int start, int end) {}

  private final SqlSession session;
  private final RunListener listener;
  private final Cancellation cancellation;

  public ScriptRun(SqlSession session, RunListener listener, Cancellation cancellation) {
    this.session = session;
    this.listener = listener;
    this.cancellation = cancellation;
  }

  public static Namespace namespaceOf(SqlSession session) {
    return new Namespace(session.currentCatalog(), session.currentDatabase());
  }

  /** Moves the session to the namespace first, if it is not there. */
  public Optional<Fault> run(List<Statement> statements, Namespace namespace) {
    Namespace wanted = namespace;
    for (Statement statement : statements) {
      ResultListener results = listener.started(statement.text(), session.zone());
      try {
        cancellation.throwIfCancelled();
        enter(wanted, results);
        wanted = Namespace.DEFAULT;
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
