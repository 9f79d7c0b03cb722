package dev.weir.result;

import java.time.ZoneId;

/**
 * How rows are written.
 *
 * @param zone where instants are shown
 * @param exact leaves text that a spreadsheet would run as a formula as it is
 * @param changeKinds adds a first column, {@code op}, that holds +I, -U, +U or -D
 */
public record OutputOptions(ZoneId zone, boolean exact, boolean changeKinds) {}
