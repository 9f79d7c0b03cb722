/** The SQL editor: running, completion, search, files, history and named queries. */
@NullMarked
package dev.weir.ui.editor;

import org.jspecify.annotations.NullMarked;
