/** Fits decoded rows to their target tables, and widens those tables where that loses nothing. */
@NullMarked
package dev.weir.pipeline.fit;

import org.jspecify.annotations.NullMarked;
