/** The Kafka catalog: topics as tables, with columns inferred from their messages. */
@NullMarked
package dev.weir.connector.kafka;

import org.jspecify.annotations.NullMarked;
