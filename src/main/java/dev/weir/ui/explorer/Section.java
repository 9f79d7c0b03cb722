package dev.weir.ui.explorer;

/** One of the panes of a table's tab. Each is a node, and starts to load when it is built. */
interface Section {
  void refresh();

  /** Called each time the user comes back to it. */
  default void revisit() {}

  /** Stops whatever is still running. */
  void close();
}
