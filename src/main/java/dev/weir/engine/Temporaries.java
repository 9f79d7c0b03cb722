package dev.weir.engine;

import dev.weir.sql.Lexer;
import dev.weir.sql.Token;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.table.catalog.CatalogBaseTable;
import org.apache.flink.table.catalog.CatalogManager;
import org.apache.flink.table.catalog.CatalogView;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.catalog.ResolvedCatalogBaseTable;
import org.apache.flink.table.catalog.ResolvedCatalogView;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.ddl.CreateTableOperation;
import org.apache.flink.table.operations.ddl.CreateViewOperation;
import org.apache.flink.table.operations.ddl.DropTableOperation;
import org.apache.flink.table.operations.ddl.DropViewOperation;

/**
 * Keeps a session's temporary tables and views up to date. Flink settles their types once, so a
 * view would cast a widened column back, and a table made before going live would have no event
 * time.
 */
final class Temporaries {
  private final CatalogManager catalogs;
  private final Map<ObjectIdentifier, CatalogBaseTable> definitions = new LinkedHashMap<>();

  Temporaries(CatalogManager catalogs) {
    this.catalogs = catalogs;
  }

  /** Takes note of an operation that has succeeded. */
  void follow(Operation operation) {
    if (operation instanceof CreateTableOperation create && create.isTemporary()) {
      definitions.putIfAbsent(create.getTableIdentifier(), unresolved(create.getCatalogTable()));
    } else if (operation instanceof CreateViewOperation create && create.isTemporary()) {
      definitions.putIfAbsent(create.getViewIdentifier(), unresolved(create.getCatalogView()));
    } else if (operation instanceof DropTableOperation drop && drop.isTemporary()) {
      definitions.remove(drop.getTableIdentifier());
    } else if (operation instanceof DropViewOperation drop && drop.isTemporary()) {
      definitions.remove(drop.getViewIdentifier());
    }
  }

  private static CatalogBaseTable unresolved(CatalogBaseTable table) {
    return table instanceof ResolvedCatalogBaseTable<?> resolved ? resolved.getOrigin() : table;
  }

  /** Settles anew those that the statement may name, directly or through one another. */
  void refreshFor(String sql) {
    if (!definitions.isEmpty()) {
      refresh(sql, new HashSet<>());
    }
  }

  private void refresh(String sql, Set<ObjectIdentifier> done) {
    List<String> words =
        Lexer.codeTokens(sql).stream()
            .filter(Token::isName)
            .map(token -> token.value(sql))
            .toList();
    definitions.forEach(
        (name, definition) -> {
          if (!words.contains(name.getObjectName()) || !done.add(name)) {
            return;
          }
          CatalogBaseTable settled;
          if (definition instanceof CatalogView view) {
            refresh(view.getExpandedQuery(), done);
            settled =
                new ResolvedCatalogView(
                    view, catalogs.resolveCatalogView(view).getResolvedSchema());
            catalogs.dropTemporaryView(name, true);
          } else {
            settled = catalogs.resolveCatalogBaseTable(definition);
            catalogs.dropTemporaryTable(name, true);
          }
          catalogs.createTemporaryTable(settled, name, false);
        });
  }
}
