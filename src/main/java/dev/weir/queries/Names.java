package dev.weir.queries;

import dev.weir.catalog.Column;
import dev.weir.catalog.TableName;
import java.util.List;

/** The names that SQL can refer to. Methods block, and throw if a catalog cannot be reached. */
public interface Names {
  List<String> catalogs();

  List<String> databases(String catalog);

  List<String> tables(String catalog, String database);

  List<Column> columns(TableName table);

  /** The tables of every catalog that answers at once and asks the user nothing. */
  List<TableName> tablesAtHand();

  default List<TableName> tables(String catalog) {
    return databases(catalog).stream()
        .flatMap(
            database ->
                tables(catalog, database).stream()
                    .map(table -> new TableName(catalog, database, table)))
        .toList();
  }
}
