package dev.weir.pipeline.target;

import org.apache.flink.table.data.RowData;

/**
 * A row in exactly the columns and types of one version of its table. A task hands on the same
 * instance of that version until it changes; other tasks may be at older or newer ones.
 */
public record TargetRow(TargetTable table, RowData row) {}
