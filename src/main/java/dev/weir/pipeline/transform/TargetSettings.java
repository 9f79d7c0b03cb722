package dev.weir.pipeline.transform;

import dev.weir.pipeline.table.TableId;
import java.io.Serializable;
import java.util.Map;

/** What a sink says about the tables that it creates, whichever rule they get. */
public interface TargetSettings extends Serializable {
  TargetSettings NONE = source -> ColumnNames.NONE;

  /** These take the place of a rule's, as in Flink CDC. */
  ColumnNames partitionKeys(TableId source);

  /** A rule's own options win over these. */
  default Map<String, String> tableOptions() {
    return Map.of();
  }
}
