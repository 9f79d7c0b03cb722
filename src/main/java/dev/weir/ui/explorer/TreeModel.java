package dev.weir.ui.explorer;

import dev.weir.catalog.Explorer;
import dev.weir.catalog.ExplorerSettings;
import dev.weir.catalog.TableName;
import dev.weir.connection.Catalogs;
import dev.weir.connection.Connection;
import dev.weir.connection.Connections;
import dev.weir.problem.Cancellation;
import dev.weir.problem.ProblemException;
import dev.weir.ui.explorer.TreeNode.Kind;
import dev.weir.ui.support.Background;
import dev.weir.ui.support.Latest;
import dev.weir.ui.support.PaneState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The tree's state. Each node loads when it is first opened, apart from all others. */
final class TreeModel {
  private record Top(List<TreeNode> catalogs, List<TableName> favourites, boolean showInternal) {}

  final StringProperty filter = new SimpleStringProperty("");
  final BooleanProperty showInternal = new SimpleBooleanProperty();
  final ObjectProperty<List<TreeRow>> rows = new SimpleObjectProperty<>(List.of());
  final ObjectProperty<PaneState> state =
      new SimpleObjectProperty<>(PaneState.loading(Words.get("loading")));

  private final Connections connections;
  private final Explorer explorer;
  private final Background background;
  private final Consumer<ProblemException> onProblem;
  private final Runnable addConnection;
  private final Latest reading;
  private final TreeNode root = new TreeNode(Kind.FAVOURITES, List.of(""), "", false);
  private final TreeNode starred =
      new TreeNode(Kind.FAVOURITES, List.of(Words.get("tree.favourites")), "", false);
  private Set<TableName> favourites = Set.of();

  TreeModel(
      Connections connections,
      Explorer explorer,
      Background background,
      Runnable addConnection,
      Consumer<ProblemException> onProblem) {
    this.connections = connections;
    this.explorer = explorer;
    this.background = background;
    this.addConnection = addConnection;
    this.onProblem = onProblem;
    reading = new Latest(background);
    starred.expanded = true;
    filter.subscribe(this::update);
    connections.onChange(() -> background.later(this::refresh));
  }

  /** Reads the connections again, and all that is open below them. */
  void refresh() {
    reading.run(
        cancellation -> readTop(),
        this::showTop,
        problem ->
            state.set(
                PaneState.failed(Words.get("tree.failed"), problem).withRetry(this::refresh)));
  }

  /** Reads one node again. What it shows stays until the answer comes. */
  void refresh(TreeNode node) {
    reload(node);
    update();
  }

  void setExpanded(TreeNode node, boolean expanded) {
    node.expanded = expanded;
    node.failure = null;
    if (!expanded) {
      stopLoading(node);
    }
    update();
  }

  void setShowInternal(boolean show) {
    showInternal.set(show);
    update();
    background.execute(() -> explorer.settings().showInternal(show), onProblem);
  }

  void setFavourite(TableName table, boolean favourite) {
    background.run(
        cancellation -> explorer.settings().setFavourite(table, favourite),
        all -> {
          showFavourites(all);
          update();
        },
        onProblem);
  }

  boolean isKafka(String catalog) {
    return root.loadedChildren().stream()
        .map(node -> node.connection)
        .anyMatch(c -> c != null && c.name().equals(catalog) && c.type().equals("kafka"));
  }

  private Top readTop() {
    List<TreeNode> catalogs = new ArrayList<>();
    for (Connection connection : connections.list()) {
      TreeNode node = new TreeNode(Kind.CATALOG, List.of(connection.name()), "", false);
      node.connection = connection;
      catalogs.add(node);
    }
    if (explorer.databases(Catalogs.LOCAL).size() > 1
        || !explorer.tables(Catalogs.LOCAL, Catalogs.LOCAL_DATABASE).isEmpty()) {
      catalogs.add(
          new TreeNode(Kind.CATALOG, List.of(Catalogs.LOCAL), Words.get("tree.local"), false));
    }
    ExplorerSettings settings = explorer.settings();
    return new Top(catalogs, settings.favourites(), settings.showsInternal());
  }

  /** Opening connects, so at the start only a sole connection opens by itself. */
  private void showTop(Top top) {
    boolean openNew =
        root.children != null
            || top.catalogs.stream().filter(node -> node.connection != null).count() == 1;
    top.catalogs.forEach(node -> node.expanded = openNew);
    root.adopt(top.catalogs);
    showInternal.set(top.showInternal);
    showFavourites(top.favourites);
    root.loadedChildren().forEach(this::reload);
    starred.loadedChildren().forEach(this::reload);
    update();
  }

  private void showFavourites(List<TableName> all) {
    favourites = Set.copyOf(all);
    List<String> catalogs = root.loadedChildren().stream().map(TreeNode::name).toList();
    starred.adopt(
        all.stream()
            .filter(table -> catalogs.contains(table.catalog()))
            .sorted(Comparator.comparing(TableName::table, String.CASE_INSENSITIVE_ORDER))
            .map(t -> List.of(t.catalog(), t.database(), t.table()))
            .map(path -> new TreeNode(Kind.TABLE, path, path.get(0), false))
            .toList());
  }

  private void reload(TreeNode node) {
    stopLoading(node);
    node.failure = null;
    boolean filtered = !filter.get().isBlank() && !node.isTable();
    if (node.children != null && (node.expanded || filtered)) {
      load(node);
    } else {
      node.children = null;
    }
  }

  private static void stopLoading(TreeNode node) {
    if (node.loading != null) {
      node.loading.cancel();
      node.loading = null;
    }
  }

  private void load(TreeNode node) {
    node.loading = new Cancellation();
    background.run(
        node.loading,
        cancellation -> readChildren(node),
        found -> {
          node.loading = null;
          node.adopt(found);
          node.loadedChildren().forEach(this::reload);
          update();
        },
        problem -> {
          node.loading = null;
          node.children = null;
          node.failure = problem.getMessage();
          update();
        });
  }

  private List<TreeNode> readChildren(TreeNode node) {
    if (node.kind == Kind.CATALOG) {
      List<TreeNode> databases =
          explorer.databases(node.name()).stream()
              .map(name -> node.child(Kind.DATABASE, name, "", false))
              .toList();
      databases.forEach(database -> database.expanded = databases.size() == 1);
      return databases;
    } else if (node.kind == Kind.DATABASE) {
      return explorer.entries(node.path.get(0), node.name()).stream()
          .map(e -> node.child(e.view() ? Kind.VIEW : Kind.TABLE, e.name(), "", e.internal()))
          .toList();
    }
    return explorer.columns(node.table()).stream()
        .map(column -> node.child(Kind.COLUMN, column.name(), column.type(), false))
        .toList();
  }

  /** Lays the lines out, then loads whatever they show as loading. */
  private void update() {
    if (root.children == null) {
      return;
    }
    List<TreeNode> roots = new ArrayList<>(root.children);
    if (!starred.loadedChildren().isEmpty()) {
      roots.add(0, starred);
    }
    List<TreeRow> lines = TreeRows.of(roots, filter.get(), showInternal.get(), favourites);
    rows.set(lines);
    state.set(lines.isEmpty() ? emptyState(roots.isEmpty()) : PaneState.READY);
    for (TreeRow line : lines) {
      TreeNode node = line.node();
      if (line.role() == TreeRow.Role.LOADING
          && node.loading == null
          && node.children == null
          && node.failure == null) {
        load(node);
      }
    }
  }

  private PaneState emptyState(boolean noCatalogs) {
    return noCatalogs
        ? PaneState.empty(Words.get("tree.none"), "")
            .withAction(Words.get("tree.add"), addConnection)
        : PaneState.empty(Words.get("tree.nomatch"), "")
            .withAction(Words.get("filter.clear"), () -> filter.set(""));
  }
}
