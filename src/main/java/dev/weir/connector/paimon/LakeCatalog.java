package dev.weir.connector.paimon;

import dev.weir.connector.Browsable;
import dev.weir.problem.Cancellation;
import dev.weir.result.Sheet;
import java.util.List;
import java.util.Optional;
import org.apache.flink.table.catalog.ObjectPath;
import org.apache.flink.table.factories.Factory;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.flink.FlinkCatalog;
import org.apache.paimon.flink.FlinkCatalogOptions;
import org.apache.paimon.options.Options;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.Table;

/** Paimon's Flink catalog, which writes nothing on opening and shows tables without a job. */
public final class LakeCatalog extends FlinkCatalog implements Browsable {
  private final Lake lake;

  public LakeCatalog(String name, Lake lake) {
    this(name, lake, Options.fromMap(lake.options()).get(FlinkCatalogOptions.DEFAULT_DATABASE));
  }

  private LakeCatalog(String name, Lake lake, String defaultDatabase) {
    super(
        new DefaultDatabase(lake.open(), defaultDatabase),
        name,
        defaultDatabase,
        Options.fromMap(lake.options()));
    this.lake = lake;
  }

  public Lake lake() {
    return lake;
  }

  @Override
  public Optional<Factory> getFactory() {
    return Optional.of(new LakeTableFactory(this));
  }

  @Override
  public List<String> listDatabases() {
    return lake.call(super::listDatabases);
  }

  @Override
  public Sheet preview(ObjectPath path, int limit, Cancellation cancellation) {
    return lake.call(() -> FirstRows.read(table(path), limit, cancellation));
  }

  @Override
  public Overview overview(ObjectPath path) {
    return lake.call(
        () ->
            table(path) instanceof FileStoreTable table
                ? new TableHistory(table).overview()
                : new Overview(List.of(), List.of()));
  }

  @Override
  public Sheet sheet(ObjectPath path, String name, int limit) {
    return lake.call(() -> new TableHistory((FileStoreTable) table(path)).sheet(name, limit));
  }

  private Table table(ObjectPath path) throws Catalog.TableNotExistException {
    return catalog().getTable(toIdentifier(path));
  }
}
