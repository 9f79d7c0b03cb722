/** Filters and reshapes a pipeline's rows, and routes them to target tables. */
@NullMarked
package dev.weir.pipeline.transform;

import org.jspecify.annotations.NullMarked;
