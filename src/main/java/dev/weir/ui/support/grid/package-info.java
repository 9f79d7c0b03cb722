/** A grid that draws only the cells in view, however many rows and columns there are. */
@NullMarked
package dev.weir.ui.support.grid;

import org.jspecify.annotations.NullMarked;
