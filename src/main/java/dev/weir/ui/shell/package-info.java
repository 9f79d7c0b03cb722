/** The window, and the links between its features. */
@NullMarked
package dev.weir.ui.shell;

import org.jspecify.annotations.NullMarked;
