package dev.weir.connector;

import dev.weir.connector.DefinitionStore.Definition;
import dev.weir.connector.DefinitionStore.Kind;
import dev.weir.problem.ProblemException;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.table.catalog.CatalogBaseTable;
import org.apache.flink.table.catalog.CatalogPropertiesUtil;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.catalog.CatalogView;
import org.apache.flink.table.catalog.ObjectPath;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.ResolvedCatalogView;
import org.apache.flink.table.expressions.DefaultSqlFactory;

/** Turns Flink's tables and views into stored definitions, and back. */
final class Definitions {
  private static final String ORIGINAL_QUERY = "original-query";
  private static final String EXPANDED_QUERY = "expanded-query";

  private Definitions() {}

  static Definition of(ObjectPath path, CatalogBaseTable table) {
    Map<String, String> properties = new TreeMap<>();
    if (table instanceof ResolvedCatalogView view) {
      properties.putAll(
          CatalogPropertiesUtil.serializeCatalogView(view, DefaultSqlFactory.INSTANCE));
      properties.put(ORIGINAL_QUERY, view.getOriginalQuery());
      properties.put(EXPANDED_QUERY, view.getExpandedQuery());
    } else if (table instanceof ResolvedCatalogTable resolved) {
      properties.putAll(
          CatalogPropertiesUtil.serializeCatalogTable(
              resolved.copy(Map.of()), DefaultSqlFactory.INSTANCE));
    } else {
      throw new ProblemException("This catalog keeps only plain tables and views.");
    }
    return new Definition(
        table instanceof CatalogView ? Kind.VIEW : Kind.TABLE,
        path.getDatabaseName(),
        path.getObjectName(),
        table.getOptions(),
        properties);
  }

  static CatalogBaseTable toTable(Definition definition) {
    Map<String, String> properties = definition.properties();
    CatalogTable table = CatalogPropertiesUtil.deserializeCatalogTable(properties);
    Map<String, String> options = new HashMap<>(definition.options());
    return definition.kind() == Kind.TABLE
        ? table.copy(options)
        : CatalogView.of(
            table.getUnresolvedSchema(),
            table.getComment(),
            properties.get(ORIGINAL_QUERY),
            properties.get(EXPANDED_QUERY),
            options);
  }
}
