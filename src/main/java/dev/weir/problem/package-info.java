/** Failures that users read, and the means to stop long work. */
@NullMarked
package dev.weir.problem;

import org.jspecify.annotations.NullMarked;
