package dev.weir.catalog;

/**
 * A name in a database's listing.
 *
 * @param internal whether it is a topic that Kafka or its companions keep for themselves
 */
public record TableEntry(String name, boolean view, boolean internal) {}
