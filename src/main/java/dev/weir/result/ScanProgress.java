package dev.weir.result;

import java.util.OptionalDouble;

/**
 * How far a read has come.
 *
 * @param messages messages read so far
 * @param fraction share of the offsets covered, from 0 to 1; empty when the read has no end
 */
public record ScanProgress(long messages, OptionalDouble fraction) {}
