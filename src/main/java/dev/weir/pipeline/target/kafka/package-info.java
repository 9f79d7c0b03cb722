/** Lands rows in Kafka topics as JSON, exactly once. */
@NullMarked
package dev.weir.pipeline.target.kafka;

import org.jspecify.annotations.NullMarked;
