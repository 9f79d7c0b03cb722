package dev.weir.pipeline.transform;

import java.io.Serializable;
import java.util.List;

/** The output columns that a rule names as keys. */
public record ColumnNames(List<String> names, Origin origin) implements Serializable {
  public static final ColumnNames NONE = new ColumnNames(List.of(), Origin.NOWHERE);

  public ColumnNames {
    names = List.copyOf(names);
  }
}
