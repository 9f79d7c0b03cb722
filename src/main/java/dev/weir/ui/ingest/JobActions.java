package dev.weir.ui.ingest;

import dev.weir.pipeline.plan.Definition;

/** What the Jobs tab asks of the window around it. */
public interface JobActions {
  void newPipeline();

  /** Shows a pipeline's file, or else its text, in an editor. */
  void edit(String name, Definition definition);

  /** Runs the statement in a new editor. */
  void query(String sql);
}
