package dev.weir.pipeline.job;

import dev.weir.pipeline.feed.Shard;
import dev.weir.pipeline.fit.Tables;
import dev.weir.pipeline.plan.Pipeline;
import dev.weir.pipeline.plan.StartOptions;
import java.io.Serializable;
import java.util.List;
import java.util.Set;

/**
 * A pipeline, with all that was settled before its job began.
 *
 * @param shards each with the start that applies unless restored state has a position for it
 * @param memory what the decoder learned from the sample
 * @param admitted targets whose rows the pipeline may add to
 * @param dirtyLog the file that rejected messages go to, if they are collected
 */
@SuppressWarnings("ArrayRecordComponent") // Plans are never compared.
public record JobPlan(
    Pipeline pipeline,
    List<Shard> shards,
    byte[] memory,
    Set<Tables.Place> admitted,
    StartOptions options,
    String dirtyLog)
    implements Serializable {}
