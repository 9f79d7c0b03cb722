package dev.weir.ui.results;

import dev.weir.problem.ProblemException;
import dev.weir.result.RowArranger;
import dev.weir.result.RowSet;
import dev.weir.ui.support.Background;
import dev.weir.ui.support.Latest;
import dev.weir.ui.support.grid.GridSort;
import java.time.Duration;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The rows of one result as they are shown: filtered and sorted in the background. */
final class RowsViewModel {
  private static final Duration TYPING_PAUSE = Duration.ofMillis(120);

  /**
   * @param held the rows before the filter
   */
  record Shown(@Nullable Result result, RowSet held, RowSet rows) {}

  final StringProperty filter = new SimpleStringProperty("");
  final ObjectProperty<@Nullable GridSort> sort = new SimpleObjectProperty<>();
  final BooleanProperty paused = new SimpleBooleanProperty();
  final BooleanProperty arranging = new SimpleBooleanProperty();
  final ObjectProperty<Shown> shown =
      new SimpleObjectProperty<>(new Shown(null, RowSet.EMPTY, RowSet.EMPTY));

  private final Latest work;
  private final Consumer<ProblemException> problems;
  private final Runnable current;
  private boolean busy;
  private boolean stale;

  /**
   * @param current hears each time that the rows shown have caught up with the result
   */
  RowsViewModel(Background background, Consumer<ProblemException> problems, Runnable current) {
    this.current = current;
    this.work = new Latest(background);
    this.problems = problems;
    var typing = new Latest(background);
    filter.subscribe((before, now) -> typing.after(TYPING_PAUSE, this::rearrange));
    sort.subscribe((before, now) -> rearrange());
    paused.subscribe((before, now) -> refresh());
  }

  /** Shows another result, or the rows that the same one has by now. */
  void show(@Nullable Result result) {
    if (result != shown.get().result()) {
      work.cancel();
      busy = false;
      shown.set(new Shown(null, RowSet.EMPTY, RowSet.EMPTY));
      filter.set("");
      sort.set(null);
      paused.set(false);
      arranging.set(false);
      shown.set(new Shown(result, RowSet.EMPTY, RowSet.EMPTY));
    }
    refresh();
  }

  /** Whether the rows shown are all that the result had when it was last asked for. */
  boolean isCurrent() {
    return !busy && !stale;
  }

  /** Work under way is left to finish, or a slow sort of a growing result never would. */
  private void refresh() {
    stale = true;
    if (!busy && !paused.get()) {
      arrange();
    }
  }

  private void rearrange() {
    arranging.set(shown.get().result() != null);
    arrange();
  }

  private void arrange() {
    Shown before = shown.get();
    Result result = before.result();
    if (result == null) {
      return;
    }
    boolean frozen = paused.get();
    String words = filter.get();
    GridSort order = sort.get();
    busy = true;
    stale = false;
    work.run(
        cancellation -> {
          var arranger = new RowArranger(result.text, cancellation);
          RowSet held = frozen ? before.held() : result.store.snapshot();
          RowSet rows = words.isEmpty() ? held : arranger.filter(held, words);
          if (order != null) {
            rows = arranger.sort(rows, order.column(), order.descending());
          }
          return new Shown(result, held, rows);
        },
        arranged -> {
          settle();
          shown.set(arranged);
          if (stale) {
            refresh();
          } else {
            current.run();
          }
        },
        problem -> {
          settle();
          problems.accept(problem);
        });
  }

  private void settle() {
    busy = false;
    arranging.set(false);
  }
}
