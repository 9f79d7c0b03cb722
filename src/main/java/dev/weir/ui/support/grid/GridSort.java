package dev.weir.ui.support.grid;

/** The column that rows are sorted by. */
public record GridSort(int column, boolean descending) {}
