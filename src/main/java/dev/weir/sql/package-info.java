/** Flink SQL as text: tokens, statements and quoting. Needs only the JDK. */
@NullMarked
package dev.weir.sql;

import org.jspecify.annotations.NullMarked;
