package dev.weir.connector.odps.client;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How much a table or partition holds. A negative number is unknown. The bytes are as stored,
 * compressed.
 */
public record Extent(long bytes, long rows, @Nullable Instant modified) {}
