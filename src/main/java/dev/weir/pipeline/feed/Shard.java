package dev.weir.pipeline.feed;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A partition or shard. Positions are texts that only its feed understands. They are stored, so
 * every later release must read them.
 *
 * @param id unique within the feed
 * @param earliest where it starts if it appeared after the pipeline's first run began
 * @param start where the startup mode puts it, as a place that does not move with time
 * @param end where a bounded feed stops, exclusive
 */
public record Shard(String stream, String id, String earliest, String start, @Nullable String end)
    implements Serializable {}
