package dev.weir.ui.shell;

import dev.weir.catalog.Explorer;
import dev.weir.ui.editor.EditorServices;
import dev.weir.ui.ingest.JobsModel;
import dev.weir.ui.support.Background;
import dev.weir.workspace.Workspace;

/**
 * What the parts of the window have in common.
 *
 * @param tablesChanged to call when a statement may have made or dropped a table
 */
record Shared(
    Workspace workspace,
    Background background,
    Explorer explorer,
    EditorServices editors,
    JobsModel jobs,
    Runnable tablesChanged) {}
