/** Rows as the engine hands them over, and the text forms they take. */
@NullMarked
package dev.weir.result;

import org.jspecify.annotations.NullMarked;
