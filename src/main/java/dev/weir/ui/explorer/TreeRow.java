package dev.weir.ui.explorer;

import dev.weir.connection.Connection;
import org.jspecify.annotations.Nullable;

/**
 * One line of the tree. A line that is not a NODE speaks of its node's children.
 *
 * @param detail what is written beside the name
 */
record TreeRow(
    TreeNode node,
    Role role,
    int depth,
    String text,
    String detail,
    boolean expanded,
    boolean favourite,
    @Nullable Connection connection) {

  /** What a line is for. */
  enum Role {
    NODE,
    LOADING,
    EMPTY,
    FAILED,
    RETRY
  }

  static TreeRow remark(TreeNode node, Role role, int depth, String text) {
    return new TreeRow(node, role, depth, text, "", false, false, null);
  }

  boolean canExpand() {
    return role == Role.NODE && node.kind != TreeNode.Kind.COLUMN;
  }
}
