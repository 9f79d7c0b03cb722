package dev.weir.schema;

import java.io.Serializable;
import java.util.List;
import org.apache.flink.table.types.logical.LogicalType;

/**
 * A column of a topic's table, and where in a message its values come from.
 *
 * @param path the field names that lead to it; empty unless the origin is KEY or VALUE
 * @param declared whether the user chose the type, which then never widens
 */
public record TableColumn(
    String name, LogicalType type, Origin origin, List<String> path, boolean declared)
    implements Serializable {

  /** The part of a message that a column reads. */
  public enum Origin {
    KEY,
    /** A key that is not split into fields. */
    RAW_KEY,
    VALUE,
    /** A value that is not split into fields. */
    RAW_VALUE,
    PARTITION,
    OFFSET,
    TIMESTAMP;

    public boolean isKey() {
      return this == KEY || this == RAW_KEY;
    }

    public boolean isValue() {
      return this == VALUE || this == RAW_VALUE;
    }
  }

  public TableColumn withType(LogicalType newType, boolean nowDeclared) {
    return new TableColumn(name, newType, origin, path, nowDeclared);
  }

  TableColumn withName(String newName) {
    return new TableColumn(newName, type, origin, path, declared);
  }
}
