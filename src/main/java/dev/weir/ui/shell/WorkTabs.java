package dev.weir.ui.shell;

import dev.weir.catalog.TableName;
import dev.weir.connection.Connection;
import dev.weir.problem.ProblemException;
import dev.weir.queries.Draft;
import dev.weir.queries.Namespace;
import dev.weir.queries.SqlFiles;
import dev.weir.ui.connection.ConnectionTarget;
import dev.weir.ui.explorer.ExplorerActions;
import dev.weir.ui.explorer.TableTab;
import dev.weir.ui.support.Dialogs;
import dev.weir.ui.support.Notice;
import dev.weir.ui.support.Texts;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;

/** Opens, finds and closes the window's tabs. */
final class WorkTabs implements ExplorerActions {
  private static final Texts TEXTS = Texts.of(WorkTabs.class);

  final DoubleProperty editorShare = new SimpleDoubleProperty();
  private final Shared shared;
  private final TabPane pane;

  WorkTabs(Shared shared, TabPane pane) {
    this.shared = shared;
    this.pane = pane;
  }

  void restore(Startup startup) {
    editorShare.set(startup.layout.editorShare());
    startup.tabs.forEach(draft -> add(new QueryTab(shared, draft, editorShare)));
    List<String> catalogs = startup.connections.stream().map(Connection::name).toList();
    startup.layout.tables().stream()
        .filter(table -> catalogs.contains(table.catalog()))
        .forEach(table -> add(tableTab(table)));
    find(startup.layout.selectedTab()).ifPresent(pane.getSelectionModel()::select);
    selected().subscribe(tab -> selected(WorkTab.class).ifPresent(this::activate));
  }

  /** A tab's content takes the focus only once the tab pane has shown it. */
  private void activate(WorkTab tab) {
    tab.activate();
    shared
        .background()
        .later(
            () -> {
              if (tab.isSelected() && tab.getTabPane() != null) {
                pane.applyCss();
                tab.activate();
              }
            });
  }

  ReadOnlyObjectProperty<Tab> selected() {
    return pane.getSelectionModel().selectedItemProperty();
  }

  <T extends WorkTab> Optional<T> selected(Class<T> kind) {
    return Optional.ofNullable(selected().get()).filter(kind::isInstance).map(kind::cast);
  }

  <T extends WorkTab> List<T> all(Class<T> kind) {
    return pane.getTabs().stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  void step(int by) {
    if (!pane.getTabs().isEmpty()) {
      int index = pane.getSelectionModel().getSelectedIndex() + by;
      pane.getSelectionModel().select(Math.floorMod(index, pane.getTabs().size()));
    }
  }

  /** A new tab starts in the catalog and database of the one that is showing. */
  QueryTab newQuery(String title, String sql, String file) {
    Namespace namespace =
        selected(QueryTab.class)
            .map(tab -> tab.editor().namespace())
            .or(
                () ->
                    selected(TableWorkTab.class)
                        .map(tab -> new Namespace(tab.table().catalog(), tab.table().database())))
            .orElse(Namespace.DEFAULT);
    Draft draft = Draft.create(title.isEmpty() ? freeTitle() : title, sql, file, namespace);
    return show(new QueryTab(shared, draft, editorShare));
  }

  private String freeTitle() {
    List<String> taken = all(QueryTab.class).stream().map(QueryTab::title).toList();
    return IntStream.iterate(1, number -> number + 1)
        .mapToObj(number -> TEXTS.get("query.title", number))
        .filter(title -> !taken.contains(title))
        .findFirst()
        .orElseThrow();
  }

  void openFile(Path chosen) {
    Path file = chosen.toAbsolutePath();
    all(QueryTab.class).stream()
        .filter(tab -> tab.file().equals(file.toString()))
        .findFirst()
        .ifPresentOrElse(
            pane.getSelectionModel()::select,
            () ->
                shared
                    .background()
                    .run(
                        cancellation -> SqlFiles.read(file),
                        sql -> newQuery(file.getFileName().toString(), sql, file.toString()),
                        this::warn));
  }

  @Override
  public void openTable(TableName table) {
    showOnce(TableWorkTab.keyOf(table), () -> tableTab(table));
  }

  private TableWorkTab tableTab(TableName table) {
    return new TableWorkTab(
        table,
        () ->
            new TableTab(shared.workspace(), shared.explorer(), shared.background(), table, this));
  }

  @Override
  public void query(String sql) {
    newQuery("", sql, "").editor().runScript();
  }

  @Override
  public void addConnection() {
    openConnection(ConnectionTarget.add());
  }

  @Override
  public void editConnection(String name) {
    openConnection(ConnectionTarget.edit(name));
  }

  @Override
  public void duplicateConnection(String name) {
    openConnection(ConnectionTarget.duplicate(name));
  }

  private void openConnection(ConnectionTarget target) {
    showOnce(target.toString(), () -> new ConnectionTab(shared, target, this::remove));
  }

  @Override
  public void removeConnection(String name) {
    Dialogs.confirm(
        pane,
        TEXTS.get("remove.title"),
        TEXTS.get("remove.text", name),
        TEXTS.get("remove.yes"),
        () ->
            shared
                .background()
                .execute(() -> shared.workspace().connections().remove(name), this::warn));
  }

  /** Closes the tables of connections that are gone. */
  void keepTablesOf(List<String> catalogs) {
    all(TableWorkTab.class).stream()
        .filter(tab -> !catalogs.contains(tab.table().catalog()))
        .forEach(this::remove);
  }

  void close(WorkTab tab) {
    pane.getSelectionModel().select(tab);
    tab.confirmClose(() -> remove(tab));
  }

  private void remove(WorkTab tab) {
    if (pane.getTabs().remove(tab)) {
      tab.close();
    }
  }

  private Optional<WorkTab> find(String key) {
    return all(WorkTab.class).stream().filter(tab -> tab.key().equals(key)).findFirst();
  }

  private void showOnce(String key, Supplier<WorkTab> create) {
    find(key).ifPresentOrElse(pane.getSelectionModel()::select, () -> show(create.get()));
  }

  private <T extends WorkTab> T show(T tab) {
    add(tab);
    pane.getSelectionModel().select(tab);
    return tab;
  }

  private void add(WorkTab tab) {
    tab.setOnCloseRequest(
        event -> {
          event.consume();
          close(tab);
        });
    pane.getTabs().add(tab);
  }

  private void warn(ProblemException problem) {
    Notice.warn(pane, problem.getMessage());
  }
}
