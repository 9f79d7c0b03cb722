/** Where a pipeline's messages come from. */
@NullMarked
package dev.weir.pipeline.feed;

import org.jspecify.annotations.NullMarked;
