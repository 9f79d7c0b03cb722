package dev.weir.ui.explorer;

import dev.weir.catalog.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Lays the loaded part of the tree out as lines. A filter looks at the names of tables. */
final class TreeRows {
  private final List<String> words;
  private final boolean showInternal;
  private final Set<TableName> favourites;
  private final List<TreeRow> rows = new ArrayList<>();

  private TreeRows(String filter, boolean showInternal, Set<TableName> favourites) {
    this.words = List.of(StringUtils.split(filter.toLowerCase(Locale.ROOT)));
    this.showInternal = showInternal;
    this.favourites = favourites;
  }

  static List<TreeRow> of(
      List<TreeNode> roots, String filter, boolean showInternal, Set<TableName> favourites) {
    TreeRows layout = new TreeRows(filter, showInternal, favourites);
    roots.forEach(root -> layout.add(root, 0));
    return layout.rows;
  }

  private void add(TreeNode node, int depth) {
    boolean filtered = !words.isEmpty() && !node.isTable() && node.kind != TreeNode.Kind.COLUMN;
    boolean open = filtered || node.expanded;
    List<TreeNode> children = node.loadedChildren().stream().filter(this::isShown).toList();
    boolean favourite = node.isTable() && favourites.contains(node.table());
    rows.add(
        new TreeRow(
            node,
            TreeRow.Role.NODE,
            depth,
            node.name(),
            detail(node, children.size()),
            open,
            favourite,
            node.connection));
    int below = rows.size();
    if (!open) {
      return;
    } else if (node.failure != null) {
      rows.add(TreeRow.remark(node, TreeRow.Role.FAILED, depth, node.failure));
      rows.add(TreeRow.remark(node, TreeRow.Role.RETRY, depth, Words.get("tree.retry")));
    } else if (node.children == null) {
      rows.add(TreeRow.remark(node, TreeRow.Role.LOADING, depth + 1, Words.get("loading")));
    } else if (children.isEmpty() && !filtered) {
      rows.add(
          TreeRow.remark(node, TreeRow.Role.EMPTY, depth + 1, Words.of("tree.empty", node.kind)));
    }
    children.forEach(child -> add(child, depth + 1));
    if (filtered && rows.size() == below) {
      rows.remove(below - 1);
    }
  }

  private boolean isShown(TreeNode node) {
    return !node.isTable() || ((showInternal || !node.internal) && node.matches(words));
  }

  private static String detail(TreeNode node, int shownChildren) {
    if (node.connection != null) {
      return node.connection.type();
    }
    boolean counted = node.kind == TreeNode.Kind.DATABASE && node.children != null;
    return counted ? Words.number(shownChildren) : node.detail;
  }
}
