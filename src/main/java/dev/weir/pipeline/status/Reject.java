package dev.weir.pipeline.status;

import java.io.Serializable;
import java.time.Instant;

/**
 * A message that could not be landed.
 *
 * @param position such as "topic logs, partition 2, offset 913"
 * @param reason goes on from "the message ..."
 * @param excerpt how its value begins
 */
public record Reject(Instant time, String position, String reason, String excerpt)
    implements Serializable {}
