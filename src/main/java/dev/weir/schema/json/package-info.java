/** Reads JSON in place, without building objects for the parts that nobody asks for. */
@NullMarked
package dev.weir.schema.json;

import org.jspecify.annotations.NullMarked;
