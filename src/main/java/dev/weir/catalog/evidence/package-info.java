/** A topic's inferred columns together with what its messages show of them. */
@NullMarked
package dev.weir.catalog.evidence;

import org.jspecify.annotations.NullMarked;
