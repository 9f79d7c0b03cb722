package dev.weir.cli;

import dev.weir.workspace.Workspace;

/** The window, as far as the command line knows it. */
public interface Desktop {
  /** Fails, naming what is missing, where no window can be opened. */
  void check();

  /** Returns when the window is closed. */
  void open(Workspace workspace);
}
