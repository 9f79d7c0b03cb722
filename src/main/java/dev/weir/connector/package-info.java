/** What the catalogs of all systems share. */
@NullMarked
package dev.weir.connector;

import org.jspecify.annotations.NullMarked;
