package dev.weir.connector.odps;

import dev.weir.connector.Browsable;
import dev.weir.connector.odps.client.Namespace;
import dev.weir.connector.odps.client.OdpsDdl;
import dev.weir.connector.odps.client.OdpsFault;
import dev.weir.connector.odps.client.OdpsService;
import dev.weir.connector.odps.client.TableInfo;
import dev.weir.connector.odps.client.TableRef;
import dev.weir.connector.odps.client.Warehouse;
import dev.weir.problem.Cancellation;
import dev.weir.problem.ProblemException;
import dev.weir.result.Sheet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.catalog.CatalogBaseTable;
import org.apache.flink.table.catalog.CatalogDatabase;
import org.apache.flink.table.catalog.CatalogDatabaseImpl;
import org.apache.flink.table.catalog.CatalogPartitionSpec;
import org.apache.flink.table.catalog.ObjectPath;
import org.apache.flink.table.catalog.exceptions.DatabaseNotExistException;
import org.apache.flink.table.catalog.exceptions.TableAlreadyExistException;
import org.apache.flink.table.catalog.exceptions.TableNotExistException;
import org.apache.flink.table.catalog.exceptions.TableNotPartitionedException;
import org.jspecify.annotations.Nullable;

/** MaxCompute's projects, or one project's schemas, as databases. It keeps no tables in memory. */
public final class OdpsCatalog extends FixedCatalog implements Browsable {
  public static final String NO_COPIES =
      "A MaxCompute catalog cannot make a table from a query or another table: run CREATE TABLE first, and then INSERT INTO.";

  private static final String DEFAULT_SCHEMA = "default";

  private final Map<String, String> written;
  private final UnaryOperator<Map<String, String>> secrets;
  private final Configuration options;
  private final Warehouse warehouse;
  private final boolean schemas;
  private volatile @Nullable String project;

  /** Tables show the options as they are written, so that a reference to a secret stays one. */
  public OdpsCatalog(
      String name, Map<String, String> written, UnaryOperator<Map<String, String>> secrets) {
    super(name);
    this.written = Map.copyOf(written);
    this.secrets = secrets;
    options = OdpsOptions.ofCatalog(secrets.apply(written));
    warehouse = new Warehouse(new OdpsService(OdpsOptions.access(options)));
    schemas = options.get(OdpsOptions.SCHEMAS);
    project = StringUtils.stripToNull(options.get(OdpsOptions.PROJECT));
  }

  @Override
  public String getDefaultDatabase() {
    return schemas ? DEFAULT_SCHEMA : project();
  }

  /** An account that may not list projects still sees the one it named. */
  @Override
  public List<String> listDatabases() {
    if (schemas) {
      return warehouse.schemas(project());
    }
    String named = project;
    List<String> listed = List.of();
    try {
      listed = projects();
    } catch (OdpsFault e) {
      if (named == null || e.kind() != OdpsFault.Kind.FORBIDDEN) {
        throw e;
      }
    }
    return named == null || listed.stream().anyMatch(named::equalsIgnoreCase)
        ? listed
        : Stream.concat(Stream.of(named), listed.stream()).toList();
  }

  @Override
  public boolean databaseExists(String name) {
    return OdpsOptions.isName(name) && warehouse.exists(namespace(name));
  }

  @Override
  public CatalogDatabase getDatabase(String name) throws DatabaseNotExistException {
    requireDatabase(name);
    return new CatalogDatabaseImpl(Map.of(), null);
  }

  @Override
  public List<String> listTables(String database) throws DatabaseNotExistException {
    requireDatabase(database);
    return warehouse.tables(namespace(database), false);
  }

  @Override
  public List<String> listViews(String database) throws DatabaseNotExistException {
    requireDatabase(database);
    return warehouse.tables(namespace(database), true);
  }

  @Override
  public boolean tableExists(ObjectPath path) {
    return find(path).isPresent();
  }

  /**
   * A view is served as a table too: its text is not Flink's SQL, and reading it says why it cannot
   * be.
   */
  @Override
  public CatalogBaseTable getTable(ObjectPath path) throws TableNotExistException {
    TableInfo table = require(path);
    return TableDefinitions.toFlink(table, tableOptions(table.ref()));
  }

  @Override
  public void createTable(ObjectPath path, CatalogBaseTable table, boolean ignoreIfExists)
      throws TableAlreadyExistException, DatabaseNotExistException {
    String ddl = TableDefinitions.toDdl(ref(path), table, ignoreIfExists);
    requireDatabase(path.getDatabaseName());
    if (!tableExists(path)) {
      warehouse.run(ref(path), ddl);
    } else if (!ignoreIfExists) {
      throw new TableAlreadyExistException(getName(), path);
    }
  }

  @Override
  public void dropTable(ObjectPath path, boolean ignoreIfNotExists) throws TableNotExistException {
    if (tableExists(path)) {
      warehouse.run(ref(path), OdpsDdl.dropTable(ref(path)));
    } else if (!ignoreIfNotExists) {
      throw new TableNotExistException(getName(), path);
    }
  }

  @Override
  public List<CatalogPartitionSpec> listPartitions(ObjectPath path)
      throws TableNotExistException, TableNotPartitionedException {
    if (require(path).partitionColumns().isEmpty()) {
      throw new TableNotPartitionedException(getName(), path);
    }
    return warehouse.partitions(ref(path)).stream()
        .map(partition -> new CatalogPartitionSpec(partition.asMap()))
        .toList();
  }

  @Override
  public List<CatalogPartitionSpec> listPartitions(ObjectPath path, CatalogPartitionSpec levels)
      throws TableNotExistException, TableNotPartitionedException {
    return listPartitions(path).stream()
        .filter(
            partition ->
                partition
                    .getPartitionSpec()
                    .entrySet()
                    .containsAll(levels.getPartitionSpec().entrySet()))
        .toList();
  }

  @Override
  public Sheet preview(ObjectPath path, int limit, Cancellation cancellation) {
    return look(path).preview(limit, cancellation);
  }

  @Override
  public Overview overview(ObjectPath path) {
    return look(path).overview();
  }

  @Override
  public Sheet sheet(ObjectPath path, String name, int limit) {
    return look(path).partitions(limit);
  }

  private TableLook look(ObjectPath path) {
    return new TableLook(new OdpsTable(secrets.apply(tableOptions(ref(path)))));
  }

  private String project() {
    String known = project;
    if (known == null) {
      known =
          projects().stream()
              .findFirst()
              .orElseThrow(
                  () ->
                      new ProblemException(
                          "This account lists no MaxCompute project. Name one in 'project'."));
      project = known;
    }
    return known;
  }

  private List<String> projects() {
    return warehouse.projects(options.get(OdpsOptions.USER_ACCOUNT));
  }

  private Namespace namespace(String database) {
    return schemas ? new Namespace(project(), database) : new Namespace(database, null);
  }

  private TableRef ref(ObjectPath path) {
    return namespace(path.getDatabaseName()).table(path.getObjectName());
  }

  private Optional<TableInfo> find(ObjectPath path) {
    return OdpsOptions.isName(path.getDatabaseName()) && OdpsOptions.isName(path.getObjectName())
        ? warehouse.find(ref(path))
        : Optional.empty();
  }

  private TableInfo require(ObjectPath path) throws TableNotExistException {
    return find(path).orElseThrow(() -> new TableNotExistException(getName(), path));
  }

  private void requireDatabase(String name) throws DatabaseNotExistException {
    if (!databaseExists(name)) {
      throw new DatabaseNotExistException(getName(), name);
    }
  }

  private Map<String, String> tableOptions(TableRef table) {
    Map<String, String> shown = new TreeMap<>(written);
    shown.keySet().retainAll(OdpsOptions.SHARED.stream().map(ConfigOption::key).toList());
    shown.put(OdpsOptions.CONNECTOR.key(), OdpsOptions.TYPE);
    shown.put(OdpsOptions.PROJECT.key(), table.project());
    shown.put(OdpsOptions.TABLE.key(), table.name());
    if (table.schema() != null) {
      shown.put(OdpsOptions.SCHEMA.key(), table.schema());
    }
    return shown;
  }
}
