/** Flink's planner as both queries and transforms use it, with the repairs that it needs. */
@NullMarked
package dev.weir.planner;

import org.jspecify.annotations.NullMarked;
