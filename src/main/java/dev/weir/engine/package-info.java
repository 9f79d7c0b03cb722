/** Runs SQL on the embedded cluster. The only user of Flink's internals and of Calcite. */
@NullMarked
package dev.weir.engine;

import org.jspecify.annotations.NullMarked;
