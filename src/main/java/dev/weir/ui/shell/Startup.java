package dev.weir.ui.shell;

import dev.weir.connection.Connection;
import dev.weir.problem.ProblemException;
import dev.weir.queries.Draft;
import dev.weir.queries.Drafts;
import dev.weir.queries.ScriptKind;
import dev.weir.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** What the window needs from disk before it opens. It is read while JavaFX starts. */
public final class Startup {
  final Drafts queryDrafts;
  final Drafts pipelineDrafts;
  final List<String> notices = new ArrayList<>();
  final Layout layout;
  final List<Draft> queries;
  final List<Draft> pipelines;
  final List<Connection> connections;

  /** A file that cannot be read becomes a notice, and the window opens without it. */
  public Startup(Workspace workspace) {
    queryDrafts = new Drafts(workspace.home(), ScriptKind.SQL);
    pipelineDrafts = new Drafts(workspace.home(), ScriptKind.PIPELINE);
    layout = read(Layout.file(workspace.home())::read, Layout.FIRST);
    queries = read(() -> queryDrafts.claim(notices::add), List.of());
    pipelines = read(() -> pipelineDrafts.claim(notices::add), List.of());
    connections = read(workspace.connections()::list, List.of());
  }

  private <T> T read(Supplier<T> source, T otherwise) {
    try {
      return source.get();
    } catch (ProblemException e) {
      notices.add(e.getMessage());
      return otherwise;
    }
  }
}
