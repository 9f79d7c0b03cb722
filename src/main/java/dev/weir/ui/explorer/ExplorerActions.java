package dev.weir.ui.explorer;

import dev.weir.catalog.TableName;

/** What the tree and a table's tab ask of the window around them. */
public interface ExplorerActions {
  void openTable(TableName table);

  /** Runs the statement in a new editor. */
  void query(String sql);

  /** Opens a pipeline that lands the topic. */
  void landInLake(TableName topic);

  void addConnection();

  void editConnection(String name);

  void duplicateConnection(String name);

  void removeConnection(String name);
}
