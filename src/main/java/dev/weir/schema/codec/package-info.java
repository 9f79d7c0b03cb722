/** What the formats that have a schema share. */
@NullMarked
package dev.weir.schema.codec;

import org.jspecify.annotations.NullMarked;
