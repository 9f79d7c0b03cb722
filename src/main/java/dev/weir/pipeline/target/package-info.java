/** Where a pipeline's rows go. */
@NullMarked
package dev.weir.pipeline.target;

import org.jspecify.annotations.NullMarked;
