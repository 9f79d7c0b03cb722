package dev.weir.connector.paimon;

import java.util.List;
import java.util.stream.Stream;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.CatalogLoader;
import org.apache.paimon.catalog.Database;
import org.apache.paimon.catalog.DelegateCatalog;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.view.View;

/**
 * A catalog whose default database is always there to be used, and is created with the first thing
 * in it. Paimon's Flink catalog would create it on opening.
 */
final class DefaultDatabase extends DelegateCatalog {
  private final String name;

  DefaultDatabase(Catalog wrapped, String name) {
    super(wrapped);
    this.name = name;
  }

  @Override
  public CatalogLoader catalogLoader() {
    return wrapped.catalogLoader();
  }

  @Override
  public List<String> listDatabases() {
    return Stream.concat(Stream.of(name), wrapped.listDatabases().stream()).distinct().toList();
  }

  @Override
  public Database getDatabase(String database) throws DatabaseNotExistException {
    return database.equals(name) ? Database.of(name) : wrapped.getDatabase(database);
  }

  @Override
  public List<String> listTables(String database) throws DatabaseNotExistException {
    return isYetToCreate(database) ? List.of() : wrapped.listTables(database);
  }

  @Override
  public List<String> listViews(String database) throws DatabaseNotExistException {
    return isYetToCreate(database) ? List.of() : wrapped.listViews(database);
  }

  @Override
  public List<String> listFunctions(String database) throws DatabaseNotExistException {
    return isYetToCreate(database) ? List.of() : wrapped.listFunctions(database);
  }

  @Override
  public void createTable(Identifier table, Schema schema, boolean ignoreIfExists)
      throws TableAlreadyExistException, DatabaseNotExistException {
    createFor(table);
    wrapped.createTable(table, schema, ignoreIfExists);
  }

  @Override
  public void createView(Identifier identifier, View view, boolean ignoreIfExists)
      throws ViewAlreadyExistException, DatabaseNotExistException {
    createFor(identifier);
    wrapped.createView(identifier, view, ignoreIfExists);
  }

  private void createFor(Identifier object) {
    try {
      if (isYetToCreate(object.getDatabaseName())) {
        wrapped.createDatabase(name, true);
      }
    } catch (DatabaseAlreadyExistException e) {
      throw new IllegalStateException("Paimon was told to ignore this", e);
    }
  }

  private boolean isYetToCreate(String database) {
    if (!database.equals(name)) {
      return false;
    }
    try {
      wrapped.getDatabase(name);
      return false;
    } catch (DatabaseNotExistException e) {
      return true;
    }
  }
}
