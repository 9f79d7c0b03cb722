/** Starts, watches and stops pipelines, and keeps what lets each go on where it left off. */
@NullMarked
package dev.weir.pipeline.run;

import org.jspecify.annotations.NullMarked;
