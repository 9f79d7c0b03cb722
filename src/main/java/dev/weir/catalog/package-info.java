/** Browsing: what catalogs hold, read with no Flink job. */
@NullMarked
package dev.weir.catalog;

import org.jspecify.annotations.NullMarked;
