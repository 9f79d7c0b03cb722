package dev.weir.pipeline.table;

import java.io.Serializable;

/**
 * One version of a table that messages decode into. A decoder hands out the same instance until the
 * table changes, so that what was prepared for it can be found by identity.
 *
 * @param changes whether its rows may be updates and deletes, which only a key can place
 */
public record SourceTable(TableId id, TableSchema schema, boolean changes)
    implements Serializable {}
