package dev.weir.result;

import org.apache.flink.table.types.logical.LogicalType;

/** One column of a result. */
public record ResultColumn(String name, LogicalType type) {}
