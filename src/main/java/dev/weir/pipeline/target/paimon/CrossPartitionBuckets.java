package dev.weir.pipeline.target.paimon;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.crosspartition.GlobalIndexAssigner;
import org.apache.paimon.crosspartition.IndexBootstrap;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.disk.IOManager;
import org.apache.paimon.reader.RecordReaderIterator;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.RowPartitionKeyExtractor;
import org.apache.paimon.table.sink.TableWriteImpl;
import org.apache.paimon.types.RowKind;
import org.apache.paimon.utils.ProjectToRowFunction;
import org.apache.paimon.utils.ProjectedRow;

/**
 * For a table whose key leaves out a partition column. An index of all keys, built from the table
 * when it is opened, finds the partition that a row must leave.
 */
final class CrossPartitionBuckets implements Buckets {
  private static final String MEMORY = "32 mb";

  private final FileStoreTable indexed;
  private final GlobalIndexAssigner assigner;
  private final RowPartitionKeyExtractor partitions;
  private final List<Placement> placements = new ArrayList<>();
  private Layout layout;

  CrossPartitionBuckets(FileStoreTable table, IOManager disk) throws Exception {
    indexed = table;
    layout = layoutOf(table);
    partitions = new RowPartitionKeyExtractor(table.schema());
    assigner =
        new GlobalIndexAssigner(
            table.copy(
                Map.of(
                    CoreOptions.WRITE_BUFFER_SIZE.key(),
                    MEMORY,
                    CoreOptions.LOOKUP_CACHE_MAX_MEMORY_SIZE.key(),
                    MEMORY)));
    assigner.open(
        0,
        null,
        disk,
        1,
        0,
        (row, bucket) ->
            placements.add(
                new Placement(partitions.partition(row).copy(), bucket, row.getRowKind())));
    try (RecordReaderIterator<InternalRow> keys =
        new RecordReaderIterator<>(new IndexBootstrap(table).bootstrap(1, 0))) {
      while (keys.hasNext()) {
        assigner.bootstrapKey(keys.next());
      }
    }
    assigner.endBoostrap(false);
  }

  @Override
  public void write(InternalRow row, FileStoreTable table, TableWriteImpl<?> write)
      throws Exception {
    if (layout.version != table.schema().id()) {
      layout = layoutOf(table);
    }
    // The index outlives schema changes, so it is shown only the columns that cannot change.
    placements.clear();
    assigner.processInput(layout.keyAndPartition.replaceRow(row));
    for (Placement placement : placements) {
      InternalRow moved = layout.move.apply(row, placement.partition);
      moved.setRowKind(placement.kind);
      write.write(moved, placement.bucket);
    }
  }

  @Override
  public void close() throws IOException {
    assigner.close();
  }

  private Layout layoutOf(FileStoreTable table) {
    int[] places =
        indexed.schema().fieldNames().stream()
            .mapToInt(
                name ->
                    indexed.primaryKeys().contains(name) || indexed.partitionKeys().contains(name)
                        ? table.rowType().getFieldIndex(name)
                        : -1)
            .toArray();
    return new Layout(
        table.schema().id(),
        ProjectedRow.from(places),
        new ProjectToRowFunction(table.rowType(), table.partitionKeys()));
  }

  private record Layout(long version, ProjectedRow keyAndPartition, ProjectToRowFunction move) {}

  private record Placement(BinaryRow partition, int bucket, RowKind kind) {}
}
