package dev.weir.ui.editor;

import dev.weir.problem.Cancellation;
import dev.weir.problem.ProblemException;
import dev.weir.queries.Draft;
import dev.weir.queries.Drafts;
import dev.weir.queries.FileSave;
import dev.weir.queries.FileStamp;
import dev.weir.queries.Namespace;
import dev.weir.ui.support.Background;
import dev.weir.ui.support.Latest;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** What an editor tab keeps between runs, and its tie to the user's file. */
final class Document {
  private static final Duration AUTOSAVE_INTERVAL = Duration.ofMillis(400);

  final StringProperty title = new SimpleStringProperty();
  final StringProperty file = new SimpleStringProperty();
  final BooleanProperty modified = new SimpleBooleanProperty();
  final BooleanProperty live = new SimpleBooleanProperty();
  final ObjectProperty<Namespace> namespace = new SimpleObjectProperty<>();

  /** Cancelled when the tab, or the window, closes. */
  final Cancellation closed = new Cancellation();

  private final Background background;
  private final Drafts drafts;
  private final Draft opened;
  private final Supplier<Supplier<String>> snapshots;
  private final Consumer<ProblemException> problems;
  private final Latest autosave;
  private final Latest looking;
  private FileStamp stamp;
  private long edits;
  private boolean autosavePending;

  /**
   * @param snapshots freezes the text cheaply, to be put together on any thread
   */
  Document(
      Background background,
      Drafts drafts,
      Draft draft,
      Supplier<Supplier<String>> snapshots,
      Consumer<ProblemException> problems) {
    this.background = background;
    this.drafts = drafts;
    this.opened = draft;
    this.snapshots = snapshots;
    this.problems = problems;
    autosave = new Latest(background);
    looking = new Latest(background);
    title.set(draft.title());
    file.set(draft.file());
    stamp = draft.stamp();
    modified.set(draft.modified());
    live.set(draft.live());
    namespace.set(draft.namespace());
    for (ObservableValue<?> stored : List.of(title, file, modified, live, namespace)) {
      stored.addListener((value, before, now) -> autosaveSoon());
    }
    autosaveSoon();
  }

  Supplier<String> snapshot() {
    return snapshots.get();
  }

  /** Grows with each change to the text. */
  long edits() {
    return edits;
  }

  void edited() {
    edits++;
    modified.set(true);
    autosaveSoon();
  }

  /**
   * A tab with no changes of its own follows its file. If that is gone, the tab is the only copy.
   *
   * @param reload puts the file's new text into the editor
   */
  void lookAtFile(Consumer<String> reload, Runnable gone) {
    if (file.get().isEmpty() || modified.get()) {
      return;
    }
    Draft tab = draft("");
    looking.run(
        cancellation ->
            FileStamp.of(Path.of(tab.file())).equals(tab.stamp()) ? tab : tab.readFile(),
        now -> {
          if (isStill(tab) && !now.stamp().equals(stamp)) {
            reload.accept(now.text());
            stamp = now.stamp();
            modified.set(false);
          }
        },
        unreadable -> {
          if (isStill(tab)) {
            modified.set(true);
            gone.run();
          }
        });
  }

  private boolean isStill(Draft tab) {
    return !modified.get() && stamp.equals(tab.stamp()) && !closed.isCancelled();
  }

  /**
   * @param ask gets what the save would lose, if anything, and the action that goes ahead
   */
  void saveTo(Path target, BiConsumer<List<FileSave.Loss>, Runnable> ask, Runnable saved) {
    long editsAtStart = edits;
    Draft tab = draft(snapshot().get());
    background.run(
        closed,
        cancellation -> FileSave.plan(tab, drafts.kind(), target),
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

  private void autosaveSoon() {
    if (!autosavePending && !closed.isCancelled()) {
      autosavePending = true;
      autosave.after(
          AUTOSAVE_INTERVAL,
          () -> {
            autosavePending = false;
            keep();
            background.execute(drafts::flush, problems);
          });
    }
  }

  private void keep() {
    drafts.put(draft(snapshot().get()));
  }

  private Draft draft(String text) {
    return new Draft(
        opened.id(),
        opened.openedAt(),
        title.get(),
        text,
        file.get(),
        stamp,
        modified.get(),
        live.get(),
        namespace.get());
  }

  /** Leaves the tab to come back at the next start. */
  void suspend() {
    if (autosavePending) {
      keep();
    }
    autosave.cancel();
    closed.cancel();
  }

  /** Ends the tab for good. */
  void close() {
    suspend();
    drafts.remove(opened.id());
    background.execute(drafts::flush, problems);
  }
}
