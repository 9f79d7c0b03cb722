package dev.weir.pipeline.transform;

import dev.weir.pipeline.table.TableId;
import java.io.Serializable;

/** Which tables a rule is for. */
public interface TablePattern extends Serializable {
  TablePattern ALL = table -> true;

  static TablePattern exactly(TableId id) {
    return table -> table.equals(id);
  }

  /** A transform's {@code source-table}: matched part by part, in any letter case. */
  static TablePattern parse(String text, Origin origin) {
    IdPattern pattern = IdPattern.parse(text, true, origin);
    return table -> pattern.matchesByPart(table);
  }

  boolean matches(TableId table);
}
