package dev.weir.catalog;

/** A table's full name. */
public record TableName(String catalog, String database, String table) {}
