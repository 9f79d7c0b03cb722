/** Scans and lookups over Table Tunnel. */
@NullMarked
package dev.weir.connector.odps.source;

import org.jspecify.annotations.NullMarked;
