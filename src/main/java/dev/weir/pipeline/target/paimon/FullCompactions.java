package dev.weir.pipeline.target.paimon;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.flink.FlinkConnectorOptions;
import org.apache.paimon.manifest.ManifestEntry;
import org.apache.paimon.operation.AbstractFileStoreWrite;
import org.apache.paimon.table.BucketMode;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.TableWriteImpl;
import org.apache.paimon.utils.Pair;

/** Full compactions of a task's buckets: periodic ones, as for a changelog, and those on demand. */
final class FullCompactions {
  private static final long NEVER = 0;

  private final boolean possible;
  private final long period;
  private final Set<Pair<BinaryRow, Integer>> pending = new HashSet<>();
  private boolean demanded;

  FullCompactions(FileStoreTable stored, WriteSettings settings) {
    CoreOptions table = stored.coreOptions();
    possible =
        !table.writeOnly()
            && stored.bucketMode() != BucketMode.BUCKET_UNAWARE
            && stored.bucketMode() != BucketMode.POSTPONE_MODE;
    Optional<Duration> interval =
        table
            .toConfiguration()
            .getOptional(FlinkConnectorOptions.CHANGELOG_PRODUCER_FULL_COMPACTION_TRIGGER_INTERVAL);
    if (!possible) {
      period = NEVER;
    } else if (table.fullCompactionDeltaCommits() != null) {
      period = Math.max(1, table.fullCompactionDeltaCommits());
    } else if (interval.isPresent()) {
      period = settings.checkpointsIn(interval.get());
    } else {
      period =
          table.changelogProducer() == CoreOptions.ChangelogProducer.FULL_COMPACTION ? 1 : NEVER;
    }
  }

  boolean arePossible() {
    return possible;
  }

  /** Makes the next checkpoint due, also for the buckets of these files. */
  void demand(Stream<ManifestEntry> files) {
    demanded = true;
    files.forEach(file -> pending.add(Pair.of(file.partition(), file.bucket())));
  }

  /** Begins to compact every bucket with new rows, if this checkpoint is due for it. */
  boolean trigger(long checkpoint, TableWriteImpl<?> write) throws Exception {
    if (!demanded && (period == NEVER || checkpoint % period != 0)) {
      return false;
    }
    ((AbstractFileStoreWrite<?>) write.getWrite())
        .getActiveBuckets()
        .forEach(
            (partition, buckets) ->
                buckets.forEach(bucket -> pending.add(Pair.of(partition, bucket))));
    for (Pair<BinaryRow, Integer> bucket : pending) {
      write.compact(bucket.getLeft(), bucket.getRight(), true);
    }
    pending.clear();
    demanded = false;
    return true;
  }

  void remember(List<CommitMessage> files) {
    if (period != NEVER) {
      files.forEach(message -> pending.add(Pair.of(message.partition(), message.bucket())));
    }
  }

  boolean isPending() {
    return !pending.isEmpty();
  }
}
