/** A real local broker with sample topics, for trying Weir without a cluster. */
@NullMarked
package dev.weir.demo;

import org.jspecify.annotations.NullMarked;
