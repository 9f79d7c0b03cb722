/** Turns rows into messages, and writes them to a topic. */
@NullMarked
package dev.weir.connector.kafka.sink;

import org.jspecify.annotations.NullMarked;
