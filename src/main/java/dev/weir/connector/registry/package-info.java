/** Finds the schemas of keys and values, in a Schema Registry or in local files. */
@NullMarked
package dev.weir.connector.registry;

import org.jspecify.annotations.NullMarked;
