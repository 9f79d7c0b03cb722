package dev.weir.connector.paimon;

import org.apache.paimon.table.SpecialFields;

/** Gives a column whose name Paimon keeps for itself one that it can store. */
public final class StoredColumns {
  private StoredColumns() {}

  /** A reserved name gains an underscore, and so does a name that it could then be taken for. */
  public static String stored(String name) {
    return isReserved(name) ? "_" + name : name;
  }

  /** The reverse of {@link #stored}. */
  public static String original(String stored) {
    return stored.startsWith("_") && isReserved(stored.substring(1)) ? stored.substring(1) : stored;
  }

  private static boolean isReserved(String name) {
    String rest = name;
    while (!SpecialFields.isSystemField(rest)) {
      if (!rest.startsWith("_")) {
        return false;
      }
      rest = rest.substring(1);
    }
    return true;
  }
}
