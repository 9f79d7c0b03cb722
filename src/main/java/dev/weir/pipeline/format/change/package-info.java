/** Rewrites the change messages of Debezium and Canal as plain JSON rows with SQL types. */
@NullMarked
package dev.weir.pipeline.format.change;

import org.jspecify.annotations.NullMarked;
