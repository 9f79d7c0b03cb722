package dev.weir.pipeline.target.paimon;

import org.apache.paimon.CoreOptions;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.index.HashBucketAssigner;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.RowPartitionKeyExtractor;
import org.apache.paimon.table.sink.TableWriteImpl;

/** Paimon's default for a table with a key: an index says which bucket holds each key. */
final class DynamicBuckets implements Buckets {
  private final HashBucketAssigner assigner;
  private FileStoreTable keyed;
  private RowPartitionKeyExtractor keys;

  DynamicBuckets(FileStoreTable table, String commitUser) {
    CoreOptions options = table.coreOptions();
    // One task has all rows of a partition, so it is the only assigner.
    assigner =
        new HashBucketAssigner(
            table.snapshotManager(),
            commitUser,
            table.store().newIndexFileHandler(),
            1,
            1,
            0,
            options.dynamicBucketTargetRowNum(),
            options.dynamicBucketMaxBuckets());
    keyed = table;
    keys = new RowPartitionKeyExtractor(table.schema());
  }

  @Override
  public void write(InternalRow row, FileStoreTable table, TableWriteImpl<?> write)
      throws Exception {
    if (keyed.schema().id() != table.schema().id()) {
      keyed = table;
      keys = new RowPartitionKeyExtractor(table.schema());
    }
    write.write(row, assigner.assign(keys.partition(row), keys.trimmedPrimaryKey(row).hashCode()));
  }

  @Override
  public void prepareCommit(long checkpoint) {
    assigner.prepareCommit(checkpoint);
  }
}
