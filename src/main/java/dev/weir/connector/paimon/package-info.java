/** Paimon's catalogs, opened so that looking writes nothing. */
@NullMarked
package dev.weir.connector.paimon;

import org.jspecify.annotations.NullMarked;
