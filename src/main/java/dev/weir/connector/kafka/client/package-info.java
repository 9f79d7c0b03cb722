/** Talks to Kafka in ways that leave no trace: no group, no commit, no new topic. */
@NullMarked
package dev.weir.connector.kafka.client;

import org.jspecify.annotations.NullMarked;
