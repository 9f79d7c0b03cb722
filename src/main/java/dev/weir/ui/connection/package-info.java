/** The pane in which connections are added, changed and tested. */
@NullMarked
package dev.weir.ui.connection;

import org.jspecify.annotations.NullMarked;
