/** The tree of catalogs, and the tab that shows one table. */
@NullMarked
package dev.weir.ui.explorer;

import org.jspecify.annotations.NullMarked;
