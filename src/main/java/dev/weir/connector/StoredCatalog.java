package dev.weir.connector;

import dev.weir.connector.DefinitionStore.Definition;
import dev.weir.connector.DefinitionStore.Kind;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.flink.table.catalog.CatalogBaseTable;
import org.apache.flink.table.catalog.CatalogDatabase;
import org.apache.flink.table.catalog.CatalogDatabaseImpl;
import org.apache.flink.table.catalog.CatalogPartitionSpec;
import org.apache.flink.table.catalog.GenericInMemoryCatalog;
import org.apache.flink.table.catalog.ObjectPath;
import org.apache.flink.table.catalog.exceptions.DatabaseAlreadyExistException;
import org.apache.flink.table.catalog.exceptions.DatabaseNotEmptyException;
import org.apache.flink.table.catalog.exceptions.DatabaseNotExistException;
import org.apache.flink.table.catalog.exceptions.TableAlreadyExistException;
import org.apache.flink.table.catalog.exceptions.TableNotExistException;
import org.apache.flink.table.catalog.stats.CatalogColumnStatistics;
import org.apache.flink.table.catalog.stats.CatalogTableStatistics;

/** A catalog whose databases, tables and views live in a {@link DefinitionStore}. */
public class StoredCatalog extends GenericInMemoryCatalog {
  private static final String COMMENT = "comment";

  private final DefinitionStore store;

  public StoredCatalog(String name, String defaultDatabase, DefinitionStore store) {
    super(name, defaultDatabase);
    this.store = store;
  }

  /** A partitioned table's connector knows its partitions; none are kept here. */
  @Override
  public List<CatalogPartitionSpec> listPartitions(ObjectPath table) {
    return List.of();
  }

  @Override
  public List<String> listDatabases() {
    Stream<String> defined = store.read().stream().map(Definition::database);
    return Stream.concat(Stream.of(getDefaultDatabase()), defined).distinct().toList();
  }

  @Override
  public boolean databaseExists(String name) {
    return name.equals(getDefaultDatabase()) || listDatabases().contains(name);
  }

  @Override
  public CatalogDatabase getDatabase(String name) throws DatabaseNotExistException {
    requireDatabase(name);
    return store.read().stream()
        .filter(at(name, ""))
        .findFirst()
        .map(found -> new CatalogDatabaseImpl(found.options(), found.properties().get(COMMENT)))
        .orElse(new CatalogDatabaseImpl(Map.of(), null));
  }

  @Override
  public void createDatabase(String name, CatalogDatabase database, boolean ignoreIfExists)
      throws DatabaseAlreadyExistException {
    if (!databaseExists(name)) {
      putDatabase(name, database);
    } else if (!ignoreIfExists) {
      throw new DatabaseAlreadyExistException(getName(), name);
    }
  }

  @Override
  public void alterDatabase(String name, CatalogDatabase database, boolean ignoreIfNotExists)
      throws DatabaseNotExistException {
    if (databaseExists(name)) {
      putDatabase(name, database);
    } else if (!ignoreIfNotExists) {
      throw new DatabaseNotExistException(getName(), name);
    }
  }

  @Override
  public void dropDatabase(String name, boolean ignoreIfNotExists, boolean cascade)
      throws DatabaseNotExistException, DatabaseNotEmptyException {
    if (!ignoreIfNotExists) {
      requireDatabase(name);
    }
    if (!cascade && !names(name, kind -> kind != Kind.DATABASE).isEmpty()) {
      throw new DatabaseNotEmptyException(getName(), name);
    }
    store.replace(definition -> definition.database().equals(name), List.of());
  }

  @Override
  public List<String> listTables(String database) throws DatabaseNotExistException {
    requireDatabase(database);
    return names(database, kind -> kind != Kind.DATABASE);
  }

  @Override
  public List<String> listViews(String database) throws DatabaseNotExistException {
    requireDatabase(database);
    return names(database, kind -> kind == Kind.VIEW);
  }

  @Override
  public boolean tableExists(ObjectPath path) {
    return defines(path);
  }

  /** Whether a user defined the table or view. */
  public final boolean defines(ObjectPath path) {
    return find(path).isPresent();
  }

  @Override
  public CatalogBaseTable getTable(ObjectPath path) throws TableNotExistException {
    return Definitions.toTable(
        find(path).orElseThrow(() -> new TableNotExistException(getName(), path)));
  }

  @Override
  public void createTable(ObjectPath path, CatalogBaseTable table, boolean ignoreIfExists)
      throws TableAlreadyExistException, DatabaseNotExistException {
    requireDatabase(path.getDatabaseName());
    if (!tableExists(path)) {
      store.replace(at(path), List.of(Definitions.of(path, table)));
    } else if (!ignoreIfExists) {
      throw new TableAlreadyExistException(getName(), path);
    }
  }

  @Override
  public void alterTable(ObjectPath path, CatalogBaseTable table, boolean ignoreIfNotExists)
      throws TableNotExistException {
    if (findToChange(path, ignoreIfNotExists).isPresent()) {
      store.replace(at(path), List.of(Definitions.of(path, table)));
    }
  }

  @Override
  public void renameTable(ObjectPath path, String newName, boolean ignoreIfNotExists)
      throws TableNotExistException, TableAlreadyExistException {
    Optional<Definition> found = findToChange(path, ignoreIfNotExists);
    if (found.isPresent()) {
      ObjectPath target = new ObjectPath(path.getDatabaseName(), newName);
      if (tableExists(target)) {
        throw new TableAlreadyExistException(getName(), target);
      }
      Definition old = found.get();
      store.replace(
          at(path),
          List.of(
              new Definition(
                  old.kind(), old.database(), newName, old.options(), old.properties())));
    }
  }

  @Override
  public void dropTable(ObjectPath path, boolean ignoreIfNotExists) throws TableNotExistException {
    if (findToChange(path, ignoreIfNotExists).isPresent()) {
      store.replace(at(path), List.of());
    }
  }

  @Override
  public CatalogTableStatistics getTableStatistics(ObjectPath path) {
    return CatalogTableStatistics.UNKNOWN;
  }

  @Override
  public CatalogColumnStatistics getTableColumnStatistics(ObjectPath path) {
    return CatalogColumnStatistics.UNKNOWN;
  }

  /** The definition that a statement is about to change or drop. */
  protected Optional<Definition> findToChange(ObjectPath path, boolean ignoreIfNotExists)
      throws TableNotExistException {
    Optional<Definition> found = find(path);
    if (found.isEmpty() && !ignoreIfNotExists) {
      throw new TableNotExistException(getName(), path);
    }
    return found;
  }

  private Optional<Definition> find(ObjectPath path) {
    return store.read().stream().filter(at(path)).findFirst();
  }

  private List<String> names(String database, Predicate<Kind> wanted) {
    return store.read().stream()
        .filter(found -> found.database().equals(database) && wanted.test(found.kind()))
        .map(Definition::name)
        .toList();
  }

  private void requireDatabase(String name) throws DatabaseNotExistException {
    if (!databaseExists(name)) {
      throw new DatabaseNotExistException(getName(), name);
    }
  }

  private void putDatabase(String name, CatalogDatabase database) {
    Map<String, String> comment =
        Map.of(COMMENT, Objects.requireNonNullElse(database.getComment(), ""));
    store.replace(
        at(name, ""),
        List.of(new Definition(Kind.DATABASE, name, "", database.getProperties(), comment)));
  }

  private static Predicate<Definition> at(ObjectPath path) {
    return at(path.getDatabaseName(), path.getObjectName());
  }

  private static Predicate<Definition> at(String database, String name) {
    return definition -> definition.database().equals(database) && definition.name().equals(name);
  }
}
