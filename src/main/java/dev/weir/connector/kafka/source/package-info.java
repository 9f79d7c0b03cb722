/** The Flink source that reads a topic inside a job. */
@NullMarked
package dev.weir.connector.kafka.source;

import org.jspecify.annotations.NullMarked;
