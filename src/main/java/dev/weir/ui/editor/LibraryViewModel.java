package dev.weir.ui.editor;

import dev.weir.problem.ProblemException;
import dev.weir.queries.QueryLibrary;
import dev.weir.queries.SavedQuery;
import dev.weir.ui.support.Background;
import dev.weir.ui.support.Latest;
import dev.weir.ui.support.PaneState;
import dev.weir.ui.support.Texts;
import java.util.List;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The history or the named queries, narrowed by a search. */
final class LibraryViewModel {
  private static final Texts TEXTS = Texts.of(LibraryViewModel.class);

  final BooleanProperty named = new SimpleBooleanProperty();
  final StringProperty search = new SimpleStringProperty("");
  final ObservableList<SavedQuery> queries = FXCollections.observableArrayList();
  final ObjectProperty<PaneState> state = new SimpleObjectProperty<>(PaneState.READY);

  private final QueryLibrary library;
  private final Background background;
  private final Latest reading;

  LibraryViewModel(QueryLibrary library, Background background, boolean startNamed) {
    this.library = library;
    this.background = background;
    this.reading = new Latest(background);
    named.set(startNamed);
    named.subscribe((before, now) -> load());
    search.subscribe((before, now) -> load());
    load();
  }

  void remove(SavedQuery query) {
    background.run(
        cancellation -> {
          library.remove(query);
          return query;
        },
        removed -> load(),
        this::fail);
  }

  private void load() {
    String kind = named.get() ? "named" : "history";
    Supplier<List<SavedQuery>> source = named.get() ? library::named : library::history;
    String words = search.get();
    reading.run(
        cancellation -> source.get().stream().filter(query -> query.matches(words)).toList(),
        found -> {
          queries.setAll(found);
          String why = words.isBlank() ? kind + ".empty" : "library.noMatch";
          state.set(
              found.isEmpty()
                  ? PaneState.empty(TEXTS.get(why), TEXTS.get(why + ".hint"))
                  : PaneState.READY);
        },
        this::fail);
  }

  private void fail(ProblemException problem) {
    state.set(PaneState.failed(TEXTS.get("library.failed"), problem).withRetry(this::load));
  }
}
