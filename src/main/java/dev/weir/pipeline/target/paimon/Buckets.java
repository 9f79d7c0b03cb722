package dev.weir.pipeline.target.paimon;

import java.io.IOException;
import java.util.function.ToIntFunction;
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

  /**
   * Gives rows that one task must write the same number: those of a fixed bucket, of a partition
   * whose buckets are chosen while writing, or of a table whose keys move between partitions.
   */
  static ToIntFunction<InternalRow> slots(String name, FileStoreTable table) {
    RowKeyExtractor keys = table.createRowKeyExtractor();
    BucketMode mode = table.bucketMode();
    return row -> {
      keys.setRecord(row);
      int partition = mode == BucketMode.KEY_DYNAMIC ? 0 : keys.partition().hashCode();
      return name.hashCode() + partition + (mode == BucketMode.HASH_FIXED ? keys.bucket() : 0);
    };
  }
}
