package dev.weir.pipeline.target.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.connection.Secrets;
import dev.weir.pipeline.table.Field;
import dev.weir.pipeline.table.TableId;
import dev.weir.pipeline.table.TableSchema;
import dev.weir.pipeline.target.Store;
import dev.weir.pipeline.target.TargetTable;
import dev.weir.problem.ProblemException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.Path;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.util.function.SupplierWithException;

/**
 * The one table of a connector. Flink has no way to ask a sink what it holds, so only a folder of
 * files can be found missing or full.
 */
record SinkStore(TableSchema schema) implements Store {
  /** Options that say how, not where, and so may change between runs. */
  private static final Pattern TUNING =
      Pattern.compile("sink\\..*|properties\\.(?!bootstrap\\.servers$).*");

  static Optional<Path> folder(Map<String, String> options) {
    return Optional.ofNullable(options.get("path"))
        .filter(path -> "filesystem".equals(options.get(FactoryUtil.CONNECTOR.key())))
        .map(Path::new);
  }

  @Override
  public String identity() {
    Map<String, String> where = new TreeMap<>(schema.options());
    where.keySet().removeIf(key -> Secrets.isSecret(key) || TUNING.matcher(key).matches());
    // An address may hold a password, so only a digest of the options is stored.
    return folder(schema.options())
        .map(folder -> "files:" + onDisk(() -> folder.makeQualified(folder.getFileSystem())))
        .orElseGet(
            () ->
                where.get(FactoryUtil.CONNECTOR.key())
                    + ":"
                    + UUID.nameUUIDFromBytes(where.toString().getBytes(UTF_8)));
  }

  @Override
  public Optional<TargetTable> find(TableId table) {
    boolean exists =
        folder(schema.options())
            .map(folder -> onDisk(() -> folder.getFileSystem().exists(folder)))
            .orElse(true);
    return exists ? Optional.of(described(table)) : Optional.empty();
  }

  @Override
  public boolean holdsRows(TableId table) {
    return folder(schema.options()).filter(folder -> onDisk(() -> holdsFiles(folder))).isPresent();
  }

  private static boolean holdsFiles(Path folder) throws IOException {
    for (FileStatus entry : folder.getFileSystem().listStatus(folder)) {
      boolean hidden = entry.getPath().getName().matches("[._][^=]*");
      if (!hidden && (!entry.isDir() || holdsFiles(entry.getPath()))) {
        return true;
      }
    }
    return false;
  }

  @Override
  public TableSchema plan(TableId table, TableSchema wanted) {
    return described(table).schema();
  }

  @Override
  public TargetTable create(TableId table, TableSchema wanted) {
    Path folder = folder(schema.options()).orElseThrow();
    if (!onDisk(() -> folder.getFileSystem().mkdirs(folder))) {
      throw new ProblemException("Cannot create the folder " + folder + ".");
    }
    return described(table);
  }

  private TargetTable described(TableId table) {
    return new TargetTable(
        table,
        "",
        0,
        new TableSchema(schema.fields(), schema.primaryKey(), schema.partitionKeys(), Map.of()));
  }

  @Override
  public TargetTable alter(TableId table, List<Field> changed) {
    throw new UnsupportedOperationException("A connector's table keeps its columns");
  }

  @Override
  public void close() {}

  private <T> T onDisk(SupplierWithException<T, IOException> step) {
    try {
      return step.get();
    } catch (IOException e) {
      throw new ProblemException(
          "Cannot use the 'path' " + schema.options().get("path") + ": " + e.getMessage(), e);
    }
  }
}
