/** Protocol Buffers, to JSON and back. */
@NullMarked
package dev.weir.schema.protobuf;

import org.jspecify.annotations.NullMarked;
