package dev.weir.ui.editor;

import dev.weir.engine.SqlSession;
import dev.weir.queries.Drafts;
import dev.weir.queries.Names;
import dev.weir.queries.QueryLibrary;
import dev.weir.ui.support.Background;
import dev.weir.ui.support.FilePicker;
import java.util.function.Supplier;

/** What all editor tabs share. */
public record EditorServices(
    Background background,
    Supplier<SqlSession> sessions,
    Names names,
    Drafts queries,
    Drafts pipelines,
    QueryLibrary library,
    FilePicker files) {

  public EditorServices on(Background other) {
    return new EditorServices(other, sessions, names, queries, pipelines, library, files);
  }
}
