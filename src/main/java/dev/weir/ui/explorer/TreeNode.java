package dev.weir.ui.explorer;

import dev.weir.catalog.TableName;
import dev.weir.connection.Connection;
import dev.weir.problem.Cancellation;
import dev.weir.sql.Quoting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A place in the tree, with what has been loaded below it. */
final class TreeNode {
  /** What a node stands for. */
  enum Kind {
    FAVOURITES,
    CATALOG,
    DATABASE,
    TABLE,
    VIEW,
    COLUMN
  }

  final Kind kind;

  /** The names from the catalog down to this node. */
  final List<String> path;

  /** A column's type, or a favourite's catalog. */
  final String detail;

  final boolean internal;
  private final String lowerCaseName;

  /** Null until they have been loaded. */
  @Nullable List<TreeNode> children;

  @Nullable Cancellation loading;
  @Nullable String failure;
  @Nullable Connection connection;
  boolean expanded;

  TreeNode(Kind kind, List<String> path, String detail, boolean internal) {
    this.kind = kind;
    this.path = path;
    this.detail = detail;
    this.internal = internal;
    lowerCaseName = name().toLowerCase(Locale.ROOT);
  }

  TreeNode child(Kind childKind, String name, String childDetail, boolean isInternal) {
    List<String> childPath = Stream.concat(path.stream(), Stream.of(name)).toList();
    return new TreeNode(childKind, childPath, childDetail, isInternal);
  }

  String name() {
    return path.get(path.size() - 1);
  }

  boolean isTable() {
    return kind == Kind.TABLE || kind == Kind.VIEW;
  }

  /** For a table, a view or a column. */
  TableName table() {
    return new TableName(path.get(0), path.get(1), path.get(2));
  }

  /** The name as it goes into a statement. */
  String sqlName() {
    return kind == Kind.COLUMN
        ? Quoting.nameIfNeeded(name())
        : Quoting.path(path.toArray(String[]::new));
  }

  boolean matches(List<String> lowerCaseWords) {
    return lowerCaseWords.stream().allMatch(lowerCaseName::contains);
  }

  List<TreeNode> loadedChildren() {
    return Objects.requireNonNullElse(children, List.of());
  }

  /** Takes on new children, but keeps each old one that is still there, as it stands. */
  void adopt(List<TreeNode> found) {
    Map<List<String>, TreeNode> old = new HashMap<>();
    loadedChildren().forEach(child -> old.put(child.path, child));
    List<TreeNode> merged = new ArrayList<>();
    for (TreeNode child : found) {
      TreeNode known = old.get(child.path);
      boolean same = known != null && known.kind == child.kind && known.detail.equals(child.detail);
      TreeNode kept = same ? Objects.requireNonNull(known) : child;
      kept.connection = child.connection;
      merged.add(kept);
    }
    children = merged;
  }
}
