package dev.weir.catalog;

import dev.weir.connection.Catalogs;
import dev.weir.connector.Browsable;
import dev.weir.problem.Cancellation;
import dev.weir.problem.ProblemException;
import dev.weir.result.Sheet;
import org.apache.flink.table.catalog.ObjectPath;

/** Shows a table of a {@link Browsable} catalog, as its connection defines it at each call. */
public final class TableHandle {
  private static final int PREVIEW_ROWS = 200;
  private static final int SHEET_ROWS = 1000;

  private final Catalogs catalogs;
  private final String catalog;
  private final ObjectPath path;

  TableHandle(Catalogs catalogs, TableName table) {
    this.catalogs = catalogs;
    this.catalog = table.catalog();
    this.path = new ObjectPath(table.database(), table.table());
  }

  public Sheet preview(Cancellation cancellation) {
    return browsable().preview(path, PREVIEW_ROWS, cancellation);
  }

  public Browsable.Overview overview() {
    return browsable().overview(path);
  }

  public Sheet sheet(String name) {
    return browsable().sheet(path, name, SHEET_ROWS);
  }

  private Browsable browsable() {
    if (catalogs.open(catalog) instanceof Browsable browsable) {
      return browsable;
    }
    throw new ProblemException(
        "`" + catalog + "` is now another kind of catalog. Open the table again.");
  }
}
