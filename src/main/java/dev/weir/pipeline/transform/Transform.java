package dev.weir.pipeline.transform;

import dev.weir.pipeline.table.TableSchema;
import java.util.Optional;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** One rule, compiled for one version of a table. For one thread. */
public interface Transform {
  TableSchema output();

  /** The source column that an output column only copies, if no expression or filter reads it. */
  Optional<String> copiedFrom(int outputColumn);

  /**
   * A row that the receiver may keep, or null where the filter drops it.
   *
   * @throws dev.weir.pipeline.table.DirtyException if an expression fails on these values
   */
  @Nullable RowData apply(RowData row, RowData metadata);
}
