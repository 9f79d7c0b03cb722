/** The tables that flow through a pipeline: their names, columns and keys. */
@NullMarked
package dev.weir.pipeline.table;

import org.jspecify.annotations.NullMarked;
