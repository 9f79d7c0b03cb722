package dev.weir.pipeline.target.paimon;

import dev.weir.connector.paimon.Lake;
import dev.weir.pipeline.table.Field;
import dev.weir.pipeline.table.TableId;
import dev.weir.pipeline.table.TableSchema;
import dev.weir.pipeline.target.Store;
import dev.weir.pipeline.target.TargetTable;
import dev.weir.problem.ProblemException;
import java.io.IOException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.utils.IOUtils;

/** Finds, creates and widens the tables of one catalog. */
final class PaimonStore implements Store {
  private final Lake lake;
  private final Catalog catalog;

  PaimonStore(Lake lake) {
    this.lake = lake;
    this.catalog = lake.open();
  }

  @Override
  public String identity() {
    return lake.identity();
  }

  @Override
  public Optional<TargetTable> find(TableId id) {
    return lake.call(() -> table(id).map(table -> describe(id, table)));
  }

  @Override
  public boolean holdsRows(TableId id) {
    return lake.call(
        () ->
            table(id)
                .flatMap(FileStoreTable::latestSnapshot)
                .filter(last -> last.totalRecordCount() > 0)
                .isPresent());
  }

  @Override
  public TableSchema plan(TableId id, TableSchema wanted) {
    return PaimonSchemas.read(
        org.apache.paimon.schema.TableSchema.create(0, PaimonSchemas.toCreate(id, wanted, lake)));
  }

  @Override
  public TargetTable create(TableId id, TableSchema wanted) {
    Schema schema = PaimonSchemas.toCreate(id, wanted, lake);
    Identifier name = Names.identifier(id);
    return lake.call(
        () -> {
          try {
            // A user may have the right to create tables, but not databases.
            catalog.getDatabase(name.getDatabaseName());
          } catch (Catalog.DatabaseNotExistException e) {
            catalog.createDatabase(name.getDatabaseName(), true);
          }
          catalog.createTable(name, schema, true);
          return describe(id, existing(id));
        });
  }

  @Override
  public TargetTable alter(TableId id, List<Field> changed) {
    return lake.call(
        () -> {
          List<SchemaChange> changes = PaimonSchemas.changes(id, existing(id).schema(), changed);
          try {
            if (!changes.isEmpty()) {
              catalog.alterTable(Names.identifier(id), changes, false);
            }
          } catch (IllegalStateException
              | IllegalArgumentException
              | UnsupportedOperationException e) {
            throw new ProblemException(
                "Paimon cannot change table %s: %s".formatted(id, e.getMessage()), e);
          }
          return describe(id, existing(id));
        });
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(catalog);
  }

  private FileStoreTable existing(TableId id) throws IOException {
    return table(id).orElseThrow(() -> new ProblemException("Table " + id + " was dropped."));
  }

  private Optional<FileStoreTable> table(TableId id) throws IOException {
    try {
      if (!(catalog.getTable(Names.identifier(id)) instanceof FileStoreTable table)) {
        throw new ProblemException(
            "Table %s is not in Paimon's own format, so a pipeline cannot write it.".formatted(id));
      }
      refuseCaseTwin(id);
      return Optional.of(table);
    } catch (Catalog.TableNotExistException e) {
      return Optional.empty();
    }
  }

  /** On a disk that ignores case, two names would write one table as if they were two. */
  private void refuseCaseTwin(TableId id) throws IOException {
    if (lake.folder().isEmpty()) {
      return;
    }
    Path relative = Path.of(id.parts().get(0) + Catalog.DB_SUFFIX, id.table());
    Path real =
        lake.folder().get().toPath().resolve(relative).toRealPath(LinkOption.NOFOLLOW_LINKS);
    if (!real.toString().endsWith(relative.toString())) {
      throw new ProblemException(
          "This disk cannot tell table %s from %s. Route it to that spelling, or to another name."
              .formatted(id, real));
    }
  }

  /** Changes if the table is dropped and made again. */
  static String incarnation(FileStoreTable table) {
    String uuid = table.catalogEnvironment().uuid();
    // Paimon's substitute for a uuid is a file's time, which a copy of the warehouse changes.
    return uuid != null ? uuid : Long.toString(table.schemaManager().schema(0).timeMillis());
  }

  private static TargetTable describe(TableId id, FileStoreTable table) {
    return new TargetTable(
        id, incarnation(table), table.schema().id(), PaimonSchemas.read(table.schema()));
  }
}
