package dev.weir.pipeline.transform;

import dev.weir.pipeline.table.TableId;
import java.io.Serializable;
import java.util.List;

/** Which tables a source table lands in. */
public interface Routes extends Serializable {
  /** None if the table is not wanted. */
  List<TableId> targets(TableId source);
}
