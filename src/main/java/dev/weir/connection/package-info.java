/** Saved connections, their secrets, and the catalogs opened from them. */
@NullMarked
package dev.weir.connection;

import org.jspecify.annotations.NullMarked;
