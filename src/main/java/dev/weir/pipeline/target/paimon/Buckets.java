package dev.weir.pipeline.target.paimon;

import java.io.IOException;
import java.util.function.ToIntFunction;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.table.BucketMode;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.RowKeyExtractor;
import org.apache.paimon.table.sink.TableWriteImpl;

/** How a table's rows find their bucket. */
interface Buckets extends AutoCloseable {
  /** The row has the columns of the table, which the write is for. */
  void write(InternalRow row, FileStoreTable table, TableWriteImpl<?> write) throws Exception;

  default void prepareCommit(long checkpoint) {}

  @Override
  default void close() throws IOException {}

  static Buckets of(FileStoreTable table, String commitUser, WriteResources resources)
      throws Exception {
    return switch (table.bucketMode()) {
      case HASH_DYNAMIC -> new DynamicBuckets(table, commitUser);
      case KEY_DYNAMIC -> new CrossPartitionBuckets(table, resources.disk());
      default -> (row, current, write) -> write.write(row);
    };
  }

  static ToIntFunction<InternalRow> slots(FileStoreTable table) {
    RowKeyExtractor keys = table.createRowKeyExtractor();
    BucketMode mode = table.bucketMode();
    int start = table.fullName().hashCode();
    return row -> {
      keys.setRecord(row);
      return slot(start, mode, keys.partition(), mode == BucketMode.HASH_FIXED ? keys.bucket() : 0);
    };
  }

  static int slot(FileStoreTable table, BinaryRow partition, int bucket) {
    return slot(table.fullName().hashCode(), table.bucketMode(), partition, bucket);
  }

  /**
   * The same number for all that one task must write: a fixed bucket, a partition whose buckets are
   * chosen while writing, or a table whose keys move between partitions.
   */
  private static int slot(int table, BucketMode mode, BinaryRow partition, int bucket) {
    return table
        + (mode == BucketMode.KEY_DYNAMIC ? 0 : partition.hashCode())
        + (mode == BucketMode.HASH_FIXED ? bucket : 0);
  }
}
