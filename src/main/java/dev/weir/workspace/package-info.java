/** Wires the core together for the window and the command line. */
@NullMarked
package dev.weir.workspace;

import org.jspecify.annotations.NullMarked;
