package dev.weir.pipeline.target;

import dev.weir.pipeline.table.Field;
import dev.weir.pipeline.table.TableId;
import dev.weir.pipeline.table.TableSchema;
import java.util.List;
import java.util.Optional;

/** A destination's tables, by their placed names. A job has one caller that changes them. */
public interface Store extends AutoCloseable {
  /** Names the warehouse or cluster, the same however its address is spelled. Holds no secret. */
  String identity();

  /** The table as it is now, never from a cache. */
  Optional<TargetTable> find(TableId table);

  boolean holdsRows(TableId table);

  /** What {@link #create} would make, or why it would refuse. Writes nothing. */
  TableSchema plan(TableId table, TableSchema wanted);

  /** Creates the table, and its database if need be. */
  TargetTable create(TableId table, TableSchema wanted);

  /** In one step, appends the columns that are new and gives the others their wider types. */
  TargetTable alter(TableId table, List<Field> changed);

  @Override
  void close();
}
