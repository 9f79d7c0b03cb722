/** Reads a pipeline that is written in Flink CDC's YAML grammar. */
@NullMarked
package dev.weir.pipeline.yaml;

import org.jspecify.annotations.NullMarked;
