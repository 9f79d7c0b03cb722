/** Pipelines at work: dry runs, starts, and the list of jobs. */
@NullMarked
package dev.weir.ui.ingest;

import org.jspecify.annotations.NullMarked;
