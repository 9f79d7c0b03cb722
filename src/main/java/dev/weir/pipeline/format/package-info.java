/** Turns a pipeline's messages into rows of tables whose schemas follow the data. */
@NullMarked
package dev.weir.pipeline.format;

import org.jspecify.annotations.NullMarked;
