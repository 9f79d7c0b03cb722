package dev.weir.pipeline.feed;

import java.util.List;

/**
 * Consecutive messages of one shard; there may be none. No checkpoint falls inside a chunk.
 *
 * @param next the position after them
 * @param lag about how many messages wait behind them, or -1 if unknown
 * @param drained whether the shard reached its end, or is closed and has no more
 */
public record Chunk(
    String shard, List<? extends Entry> entries, String next, long lag, boolean drained) {}
