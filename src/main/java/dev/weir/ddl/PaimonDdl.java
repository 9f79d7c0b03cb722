package dev.weir.ddl;

import dev.weir.connection.Connection;
import dev.weir.connection.PaimonCatalogType;
import dev.weir.connector.paimon.Lake;
import dev.weir.connector.paimon.StoredColumns;
import dev.weir.sql.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.catalog.CatalogBaseTable;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.flink.DataCatalogTable;

/** DDL for a table in a Paimon catalog, and for reaching a Paimon table from plain Flink. */
final class PaimonDdl {
  private static final String PATH = CoreOptions.PATH.key();

  /** What a REST catalog adds to the options that a table was given. */
  private static final Set<String> AUDIT =
      Set.of("owner", "createdAt", "createdBy", "updatedAt", "updatedBy");

  private PaimonDdl() {}

  /** A table for the rows of any other. What is computed or metadata there is left out here. */
  static String toHold(String name, CatalogBaseTable table) {
    if (table instanceof DataCatalogTable) {
      return DefinedDdl.write(name, table, ownOptions(table));
    }
    Schema schema = table.getUnresolvedSchema();
    List<String> elements = new ArrayList<>();
    for (Schema.UnresolvedColumn column : schema.getColumns()) {
      if (column instanceof Schema.UnresolvedPhysicalColumn) {
        elements.add(DefinedDdl.element(StoredColumns.stored(column.getName()), column));
      }
    }
    List<String> partitions =
        table instanceof CatalogTable plain ? stored(plain.getPartitionKeys()) : List.of();
    List<String> key =
        schema.getPrimaryKey().map(primary -> stored(primary.getColumnNames())).orElse(List.of());
    if (!key.isEmpty()) {
      elements.add(
          CreateTable.primaryKey(
              Stream.concat(key.stream(), partitions.stream()).distinct().toList()));
    }
    return CreateTable.write(
        name,
        elements,
        partitions,
        Map.of(CoreOptions.BUCKET.key(), key.isEmpty() ? "-1" : Lake.DEFAULT_BUCKETS));
  }

  /** A table in a folder is found by its path. One in a REST catalog must be reached through it. */
  static String toReach(
      Connection connection, Lake lake, String database, String name, CatalogBaseTable table) {
    Map<String, String> options = ownOptions(table);
    if (!lake.isRest()) {
      options.put("connector", PaimonCatalogType.NAME);
      options.put(PATH, table.getOptions().getOrDefault(PATH, ""));
      return DefinedDdl.write(name, table, options);
    }
    Map<String, String> catalog = new TreeMap<>(connection.options());
    catalog.remove(Connection.READ_ONLY);
    String catalogName = Quoting.name(connection.name());
    return "CREATE CATALOG IF NOT EXISTS %s %s;\nUSE %s.%s;\n"
            .formatted(catalogName, CreateTable.with(catalog), catalogName, Quoting.name(database))
        + DefinedDdl.write(name, table, options).replaceFirst("CREATE TABLE", "$0 IF NOT EXISTS");
  }

  private static Map<String, String> ownOptions(CatalogBaseTable table) {
    Map<String, String> options = new TreeMap<>(table.getOptions());
    options.keySet().removeIf(key -> key.equals(PATH) || AUDIT.contains(key));
    options.putIfAbsent(CoreOptions.BUCKET.key(), "-1");
    return options;
  }

  private static List<String> stored(List<String> columns) {
    return columns.stream().map(StoredColumns::stored).toList();
  }
}
