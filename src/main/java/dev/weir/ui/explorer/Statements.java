package dev.weir.ui.explorer;

import dev.weir.catalog.TableName;
import dev.weir.sql.Quoting;

/** The SQL that the tree and the tab write for a table. */
final class Statements {
  private Statements() {}

  static String path(TableName table) {
    return Quoting.path(table.catalog(), table.database(), table.table());
  }

  static String firstRows(TableName table) {
    return "SELECT *\nFROM " + path(table) + "\nLIMIT 100;";
  }

  static String countRows(TableName table) {
    return "SELECT COUNT(*) AS row_count\nFROM " + path(table) + ";";
  }

  static String topValues(TableName table, String column) {
    return "SELECT %1$s, COUNT(*) AS row_count\nFROM %2$s\nGROUP BY %1$s\nORDER BY 2 DESC\nLIMIT 100;"
        .formatted(Quoting.nameIfNeeded(column), path(table));
  }
}
