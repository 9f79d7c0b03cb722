/** Lands rows in Paimon tables exactly once, creating and widening the tables on the way. */
@NullMarked
package dev.weir.pipeline.target.paimon;

import org.jspecify.annotations.NullMarked;
