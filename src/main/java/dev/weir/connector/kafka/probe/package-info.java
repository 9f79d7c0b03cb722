/** Finds out why a Kafka cluster cannot be used, where the client itself would only time out. */
@NullMarked
package dev.weir.connector.kafka.probe;

import org.jspecify.annotations.NullMarked;
