package dev.weir.pipeline.target.paimon;

import dev.weir.pipeline.table.Field;
import dev.weir.pipeline.table.TableId;
import dev.weir.pipeline.table.TableSchema;
import dev.weir.pipeline.target.Store;
import dev.weir.pipeline.target.TargetTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;
import org.apache.flink.types.RowKind;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.manifest.ManifestEntry;
import org.apache.paimon.predicate.Predicate;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.source.ReadBuilder;
import org.apache.paimon.utils.InternalRowUtils;
import org.apache.paimon.utils.RowDataToObjectArrayConverter;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A warehouse, its sink and a cluster to run it on. */
abstract class SinkFixture {
  static MiniCluster cluster;

  @TempDir Path folder;
  Path warehouse;
  PaimonDestination destination;
  Store store;

  @BeforeAll
  static void startCluster() throws Exception {
    cluster = SinkJob.startCluster();
  }

  @AfterAll
  static void stopCluster() throws Exception {
    cluster.close();
  }

  @BeforeEach
  void connect() {
    warehouse = folder.resolve("lake");
    destination = PaimonDestination.of(Map.of("warehouse", warehouse.toString()));
    store = destination.connect();
  }

  SinkJob start(int parallelism, String restored) throws Exception {
    return new SinkJob(cluster, destination, folder.resolve("state"), parallelism, restored);
  }

  /** Columns are written as "name TYPE". */
  TargetTable create(
      String name, List<String> key, Map<String, String> options, String... columns) {
    return store.create(
        destination.place(TableId.of(name)),
        new TableSchema(fields(columns), key, List.of(), options));
  }

  static List<Field> fields(String... columns) {
    return Stream.of(columns)
        .map(column -> column.split(" ", 2))
        .map(
            parts ->
                new Field(
                    parts[0],
                    LogicalTypeParser.parse(parts[1], SinkFixture.class.getClassLoader()),
                    Field.Basis.INFERRED))
        .toList();
  }

  static RowData row(Object... values) {
    return row(RowKind.INSERT, values);
  }

  static RowData delete(Object... values) {
    return row(RowKind.DELETE, values);
  }

  private static RowData row(RowKind kind, Object[] values) {
    return GenericRowData.ofKind(
        kind,
        Stream.of(values)
            .map(value -> value instanceof String text ? StringData.fromString(text) : value)
            .toArray());
  }

  FileStoreTable table(TargetTable target) throws Exception {
    try (Catalog catalog = destination.lake().open()) {
      return (FileStoreTable) catalog.getTable(Names.identifier(target.id()));
    }
  }

  /** Each row as its values with spaces between them. */
  List<String> read(TargetTable target, Predicate... filters) throws Exception {
    return values(target, filters).stream()
        .map(row -> Stream.of(row).map(SinkFixture::text).collect(Collectors.joining(" ")))
        .toList();
  }

  List<Object[]> values(TargetTable target, Predicate... filters) throws Exception {
    FileStoreTable table = table(target);
    ReadBuilder read = table.newReadBuilder().withFilter(List.of(filters));
    RowDataToObjectArrayConverter values = new RowDataToObjectArrayConverter(table.rowType());
    List<Object[]> rows = new ArrayList<>();
    read.newRead()
        .executeFilter()
        .createReader(read.newScan().plan())
        .forEachRemaining(
            row ->
                rows.add(values.convert(InternalRowUtils.copyInternalRow(row, table.rowType()))));
    return rows;
  }

  List<DataFileMeta> files(TargetTable target) throws Exception {
    return table(target).store().newScan().plan().files().stream()
        .map(ManifestEntry::file)
        .toList();
  }

  static String text(Object value) {
    return value instanceof byte[] bytes ? Arrays.toString(bytes) : String.valueOf(value);
  }
}
