package dev.weir.pipeline.status;

import java.io.Serializable;
import java.time.Instant;

/**
 * A change that a pipeline made to a target.
 *
 * @param description such as "added column note STRING"
 */
public record SchemaChange(Instant time, String table, String description)
    implements Serializable {}
