package dev.weir.result;

/**
 * A topic that is about to be written.
 *
 * @param connection the name of the cluster's connection; empty for a table with its own address
 */
public record TopicWrite(String topic, String connection, String servers) {}
