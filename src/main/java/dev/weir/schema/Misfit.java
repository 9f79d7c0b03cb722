package dev.weir.schema;

import java.io.Serializable;

/**
 * A value that its column's type cannot hold unchanged.
 *
 * @param value the value as JSON, shortened if long
 */
public record Misfit(TableColumn column, Position position, String value) implements Serializable {}
