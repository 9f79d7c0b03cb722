/** Infers a table's columns from messages, and decodes messages into rows. */
@NullMarked
package dev.weir.schema;

import org.jspecify.annotations.NullMarked;
