/** Kafka topics as a pipeline's source. */
@NullMarked
package dev.weir.pipeline.feed.kafka;

import org.jspecify.annotations.NullMarked;
