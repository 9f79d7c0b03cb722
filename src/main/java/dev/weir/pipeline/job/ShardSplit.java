package dev.weir.pipeline.job;

import org.apache.flink.api.connector.source.SourceSplit;

/** How far a shard was read. It never finishes, since a later run may find more in it. */
record ShardSplit(String splitId, String position) implements SourceSplit {}
