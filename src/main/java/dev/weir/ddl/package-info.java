/** Writes a table's DDL for use outside Weir. */
@NullMarked
package dev.weir.ddl;

import org.jspecify.annotations.NullMarked;
