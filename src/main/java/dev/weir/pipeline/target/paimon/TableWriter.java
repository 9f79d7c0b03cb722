package dev.weir.pipeline.target.paimon;

import dev.weir.connector.paimon.InstantsAsText;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.manifest.ManifestEntry;
import org.apache.paimon.memory.MemoryOwner;
import org.apache.paimon.operation.AbstractFileStoreWrite;
import org.apache.paimon.operation.FileStoreWrite;
import org.apache.paimon.table.BucketMode;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.CommitMessageImpl;
import org.apache.paimon.table.sink.TableWriteImpl;
import org.apache.paimon.utils.IOUtils;
import org.apache.paimon.utils.RecordWriter;

/**
 * One task's files of one table. It writes the newest schema it knows, and takes older rows too.
 */
final class TableWriter implements AutoCloseable {
  private static final long NEVER = Long.MAX_VALUE;
  private static final Duration IDLE = Duration.ofSeconds(30);

  private final WriteSettings settings;
  private final WriteResources resources;
  private final Buckets buckets;
  private final FullCompactions fullCompactions;
  private final Map<Long, OlderRows> older = new HashMap<>();
  private FileStoreTable table;
  private TableWriteImpl<?> write;
  private boolean written;

  /** The last checkpoint with rows or files, and the last with files. */
  private long lastActive;

  private long lastFiles = -1;

  /** The checkpoint before which the committer was seen to publish the last files. */
  private long publishedBy = NEVER;

  TableWriter(FileStoreTable table, WriteSettings settings, WriteResources resources)
      throws Exception {
    this.settings = settings;
    this.resources = resources;
    this.table = table;
    this.buckets = Buckets.of(table, settings.commitUser(), resources);
    this.fullCompactions = new FullCompactions(table, settings);
    this.write = newWrite(table, -1);
  }

  long version() {
    return table.schema().id();
  }

  int columns(long version) {
    return version == version() ? table.schema().fields().size() : older(version).columns();
  }

  void write(long version, InternalRow row) throws Exception {
    written = true;
    buckets.write(version == version() ? row : older(version).widen(row), table, write);
  }

  /** Carries the uncommitted files and each bucket's row numbers over to a newer schema. */
  void moveTo(FileStoreTable newer) throws Exception {
    write = carryOver(write, newWrite(newer, version()));
    table = newer;
    older.clear();
  }

  List<CommitMessage> prepareCommit(long checkpoint) throws Exception {
    buckets.prepareCommit(checkpoint);
    boolean full = fullCompactions.trigger(checkpoint, write);
    // Until a lookup has compacted them, new rows are missing from reads or from the changelog.
    boolean wait = full || table.coreOptions().needLookup();
    List<CommitMessage> files =
        write.prepareCommit(wait, checkpoint).stream()
            .filter(message -> !((CommitMessageImpl) message).isEmpty())
            .toList();
    if (!full) {
      fullCompactions.remember(files);
    }
    if (written || !files.isEmpty()) {
      lastActive = checkpoint;
      publishedBy = NEVER;
    }
    if (!files.isEmpty()) {
      lastFiles = checkpoint;
    }
    if (publishedBy == NEVER
        && checkpoint - lastActive >= settings.checkpointsIn(IDLE)
        && isPublished()) {
      publishedBy = checkpoint;
    }
    written = false;
    return files;
  }

  /**
   * A later writer starts from what the table holds, so all files must be in it. A commit can take
   * two snapshots: one that was seen to begin before a checkpoint has ended when that completes.
   */
  boolean mayClose(long completed) {
    return !written
        && publishedBy <= completed
        && !fullCompactions.isPending()
        && bucketWriters().noneMatch(RecordWriter::compactNotCompleted);
  }

  Stream<MemoryOwner> buffers() {
    return bucketWriters().map(MemoryOwner.class::cast);
  }

  @Override
  public void close() throws Exception {
    IOUtils.closeAll(write, buckets);
  }

  /**
   * Also has this task's buckets written anew if they hold {@link OutdatedFiles}.
   *
   * @param former the schema of the files that this writer has made so far
   */
  private TableWriteImpl<?> newWrite(FileStoreTable next, long former) {
    Set<Long> outdated =
        fullCompactions.arePossible() && next.schema().id() > 0
            ? InstantsAsText.outdatedSchemas(next)
            : Set.of();
    Optional<List<ManifestEntry>> files =
        OutdatedFiles.toRewrite(next, outdated)
            .filter(committed -> !committed.isEmpty() || outdated.contains(former));
    if (files.isEmpty()) {
      return resources.newWrite(next, settings.commitUser());
    }
    fullCompactions.demand(
        files.get().stream()
            .filter(file -> resources.owns(Buckets.slot(next, file.partition(), file.bucket()))));
    return resources.newWrite(
        next.copyWithoutTimeTravel(
            Map.of(CoreOptions.COMPACTION_FORCE_REWRITE_ALL_FILES.key(), "true")),
        settings.commitUser());
  }

  private boolean isPublished() {
    return lastFiles < 0
        || table.bucketMode() == BucketMode.BUCKET_UNAWARE
        || table
            .snapshotManager()
            .latestSnapshotOfUser(settings.commitUser())
            .filter(last -> last.commitIdentifier() >= lastFiles)
            .isPresent();
  }

  private Stream<RecordWriter<?>> bucketWriters() {
    return ((AbstractFileStoreWrite<?>) write.getWrite())
        .writers().values().stream()
            .flatMap(partition -> partition.values().stream())
            .map(bucket -> bucket.writer);
  }

  private OlderRows older(long version) {
    return older.computeIfAbsent(
        version, id -> new OlderRows(table.schemaManager().schema(id), table.schema()));
  }

  @SuppressWarnings("unchecked") // Both write the same table, hence the same kind of record.
  private static <T> TableWriteImpl<T> carryOver(TableWriteImpl<T> from, TableWriteImpl<?> to)
      throws Exception {
    List<FileStoreWrite.State<T>> state = from.checkpoint();
    from.close();
    TableWriteImpl<T> next = (TableWriteImpl<T>) to;
    next.restore(state);
    return next;
  }
}
