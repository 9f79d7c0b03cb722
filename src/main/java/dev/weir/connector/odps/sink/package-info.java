/** Inserts over batch and streaming Tunnel. */
@NullMarked
package dev.weir.connector.odps.sink;

import org.jspecify.annotations.NullMarked;
