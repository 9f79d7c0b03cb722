package dev.weir.catalog;

/** A column of any table, with its type as SQL spells it. */
public record Column(String name, String type) {}
