/** JSON that a JSON Schema describes. */
@NullMarked
package dev.weir.schema.jsonschema;

import org.jspecify.annotations.NullMarked;
