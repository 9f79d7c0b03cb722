package dev.weir.queries;

import dev.weir.catalog.Column;
import dev.weir.catalog.TableName;
import dev.weir.problem.ProblemException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The names that SQL can refer to. Methods block, and throw if a catalog cannot be reached. */
public interface Names {
  List<String> catalogs();

  List<String> databases(String catalog);

  List<String> tables(String catalog, String database);

  List<Column> columns(TableName table);

  /** The tables of every catalog that answers at once and asks the user nothing. */
  List<TableName> tablesAtHand();

  /** Every table of a catalog. A database that cannot be listed is named, and hides no other. */
  default List<TableName> tables(String catalog, Consumer<String> unlisted) {
    List<TableName> all = new ArrayList<>();
    for (String database : databases(catalog)) {
      try {
        tables(catalog, database)
            .forEach(table -> all.add(new TableName(catalog, database, table)));
      } catch (ProblemException e) {
        unlisted.accept(catalog + "." + database);
      }
    }
    return all;
  }
}
