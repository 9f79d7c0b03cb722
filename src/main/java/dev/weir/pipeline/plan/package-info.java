/** A whole pipeline, as a YAML file or an SQL statement compiles to it. */
@NullMarked
package dev.weir.pipeline.plan;

import org.jspecify.annotations.NullMarked;
