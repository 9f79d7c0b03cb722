/** Finds named members in a parsed message, and says what is wrong where they are not. */
@NullMarked
package dev.weir.pipeline.format.json;

import org.jspecify.annotations.NullMarked;
