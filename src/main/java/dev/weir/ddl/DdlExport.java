package dev.weir.ddl;

import dev.weir.connection.Catalogs;
import dev.weir.connector.kafka.TopicTable;
import dev.weir.connector.paimon.LakeCatalog;
import dev.weir.problem.ProblemException;
import dev.weir.problem.Suggestions;
import org.apache.flink.table.catalog.Catalog;
import org.apache.flink.table.catalog.CatalogBaseTable;
import org.apache.flink.table.catalog.CatalogView;
import org.apache.flink.table.catalog.ObjectPath;
import org.apache.flink.table.catalog.exceptions.DatabaseNotExistException;
import org.apache.flink.table.catalog.exceptions.TableNotExistException;
import org.jspecify.annotations.Nullable;

/** Finds a table and writes its DDL for a target. Secrets become placeholders. */
public record DdlExport(Catalogs catalogs, PipelineExport pipelines) {
  public String of(
      String catalog, String database, String name, DdlTarget target, boolean withView) {
    Catalog opened = catalogs.open(catalog);
    CatalogBaseTable table = find(opened, database, name);
    return switch (target) {
      case FLINK -> {
        if (table instanceof TopicTable topic) {
          yield new StockKafkaDdl(topic).write(withView);
        }
        yield opened instanceof LakeCatalog paimon && !(table instanceof CatalogView)
            ? PaimonDdl.toReach(catalogs.connection(catalog), paimon.lake(), database, name, table)
            : DefinedDdl.write(name, table, table.getOptions());
      }
      case PAIMON -> PaimonDdl.toHold(name, table);
      case MAXCOMPUTE -> MaxComputeDdl.toHold(name, table);
      case PIPELINE -> pipelines.write(name, table, null);
    };
  }

  /** Without a lake's name, the pipeline lands in the first there is. */
  public String pipeline(String catalog, String database, String topic, @Nullable String lake) {
    return pipelines.write(topic, find(catalogs.open(catalog), database, topic), lake);
  }

  private static CatalogBaseTable find(Catalog catalog, String database, String name) {
    try {
      try {
        return catalog.getTable(new ObjectPath(database, name));
      } catch (TableNotExistException e) {
        throw new ProblemException(
            "Table `%s` not found.%s"
                .formatted(name, Suggestions.didYouMean(name, catalog.listTables(database))),
            e);
      }
    } catch (DatabaseNotExistException e) {
      throw new ProblemException(
          "Database `%s` not found.%s"
              .formatted(database, Suggestions.didYouMean(database, catalog.listDatabases())),
          e);
    }
  }
}
