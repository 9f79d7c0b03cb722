package dev.weir.ui.explorer;

import dev.weir.catalog.TableName;
import dev.weir.ddl.DdlTarget;
import dev.weir.problem.Notices;
import dev.weir.problem.ProblemException;
import dev.weir.ui.support.Background;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** A table's DDL for the chosen target. */
final class DdlModel {
  /** Writes DDL; it blocks. */
  interface Source {
    String ddl(TableName table, DdlTarget target, boolean withView);
  }

  /** A statement, and what a user should know about it. */
  record Ddl(String sql, List<String> notes) {}

  final ObjectProperty<Ddl> ddl = new SimpleObjectProperty<>(new Ddl("", List.of()));
  final Loader<Ddl> loader;

  private final Source source;
  private final TableName table;
  private final Background background;
  private volatile DdlTarget target = DdlTarget.FLINK;
  private volatile boolean withView;

  DdlModel(Source source, TableName table, Background background) {
    this.source = source;
    this.table = table;
    this.background = background;
    loader = new Loader<>(background, "ddl.failed", this::write, ddl::set);
  }

  void choose(DdlTarget chosenTarget, boolean chosenWithView) {
    target = chosenTarget;
    withView = chosenWithView;
    loader.load();
  }

  /** Writes it anew, since the columns may have changed since it was shown. */
  void fetch(Consumer<Ddl> done, Consumer<ProblemException> failed) {
    background.run(cancellation -> write(), done, failed);
  }

  private Ddl write() {
    List<String> notes = new ArrayList<>();
    try (Notices unused = Notices.to(notes::add)) {
      return new Ddl(source.ddl(table, target, withView), notes);
    }
  }
}
