/** Follows the columns of a pipeline's source tables from message to message. */
@NullMarked
package dev.weir.pipeline.format.learn;

import org.jspecify.annotations.NullMarked;
