/**
 * The user's SQL: open tabs, history, named queries and files. What Weir stores of it holds no
 * secret.
 */
@NullMarked
package dev.weir.queries;

import org.jspecify.annotations.NullMarked;
