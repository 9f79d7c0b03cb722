/** Browses, searches and follows a topic's messages as they are stored, with no Flink job. */
@NullMarked
package dev.weir.catalog.messages;

import org.jspecify.annotations.NullMarked;
