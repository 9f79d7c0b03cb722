package dev.weir.pipeline.transform;

import dev.weir.pipeline.table.Field;
import dev.weir.pipeline.table.SourceTable;
import java.io.Serializable;
import java.util.List;

/** A pipeline's transform rules. */
public interface Transforms extends Serializable {
  /** Refuses rules that name columns which none of the sampled tables they match has. */
  void check(List<SourceTable> sampled, List<Field> metadata);

  /** Compiles the first rule that matches this version of a table; with none, rows pass whole. */
  Transform bind(SourceTable table, List<Field> metadata);
}
