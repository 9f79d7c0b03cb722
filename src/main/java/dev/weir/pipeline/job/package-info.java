/** The Flink job that runs a pipeline: its source, its one operator and their coordinator. */
@NullMarked
package dev.weir.pipeline.job;

import org.jspecify.annotations.NullMarked;
