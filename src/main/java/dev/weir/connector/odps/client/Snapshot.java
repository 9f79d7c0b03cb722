package dev.weir.connector.odps.client;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A partition as a download session holds it, with the time of its last change before that. */
public record Snapshot(
    PartitionId partition, String session, long rows, @Nullable Instant modified) {}
