/** What a pipeline reports while it runs, and what a dry run shows. */
@NullMarked
package dev.weir.pipeline.status;

import org.jspecify.annotations.NullMarked;
