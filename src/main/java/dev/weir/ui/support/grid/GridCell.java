package dev.weir.ui.support.grid;

/** A cell's place. */
public record GridCell(int row, int column) {}
