/** Avro's binary encoding, to JSON and back. */
@NullMarked
package dev.weir.schema.avro;

import org.jspecify.annotations.NullMarked;
