package dev.weir.pipeline.target;

import dev.weir.pipeline.table.TableId;
import dev.weir.pipeline.table.TableSchema;
import java.io.Serializable;

/**
 * One version of a table that rows land in.
 *
 * @param incarnation changes if the table is dropped and made again
 * @param version rises with each change of the schema
 */
public record TargetTable(TableId id, String incarnation, long version, TableSchema schema)
    implements Serializable {}
