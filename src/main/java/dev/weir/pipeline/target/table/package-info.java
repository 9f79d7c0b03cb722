/** Lands rows in the table of any Flink sink, whose columns never change. */
@NullMarked
package dev.weir.pipeline.target.table;

import org.jspecify.annotations.NullMarked;
