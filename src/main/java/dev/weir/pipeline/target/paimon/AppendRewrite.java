package dev.weir.pipeline.target.paimon;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.append.AppendCompactCoordinator;
import org.apache.paimon.append.AppendCompactTask;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.io.CompactIncrement;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.DataIncrement;
import org.apache.paimon.manifest.ManifestEntry;
import org.apache.paimon.operation.BaseAppendFileStoreWrite;
import org.apache.paimon.table.BucketMode;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.CommitMessageImpl;
import org.apache.paimon.table.sink.TableCommitImpl;
import org.apache.paimon.table.source.EndOfScanException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Files of a table without buckets that were written again, and wait to replace the old ones. */
record AppendRewrite(FileStoreTable table, List<CommitMessage> messages) {
  private static final Logger LOG = LoggerFactory.getLogger(AppendRewrite.class);

  /** Paimon's five would have a busy table rewritten all the time. */
  private static final String MIN_FILES = "20";

  /** Whether the table is one whose files the committer may merge. */
  static boolean appliesTo(FileStoreTable table) {
    CoreOptions options = table.coreOptions();
    return table.bucketMode() == BucketMode.BUCKET_UNAWARE
        && !options.writeOnly()
        && !options.rowTrackingEnabled()
        && !options.clusteringIncrementalEnabled();
  }

  static AppendRewrite ofSmallFiles(FileStoreTable table) throws Exception {
    String minFiles = CoreOptions.COMPACTION_MIN_FILE_NUM.key();
    List<AppendCompactTask> tasks;
    try {
      tasks =
          new AppendCompactCoordinator(
                  table.copy(Map.of(minFiles, table.options().getOrDefault(minFiles, MIN_FILES))),
                  false)
              .run();
    } catch (EndOfScanException empty) {
      tasks = List.of();
    }
    // Files that share an index of deletions have to stay together.
    return run(
        table,
        table.coreOptions().deletionVectorsEnabled()
            ? tasks
            : tasks.stream()
                .map(AppendRewrite::withoutLargeFiles)
                .filter(task -> task.compactBefore().size() > 1)
                .toList());
  }

  static AppendRewrite ofOutdatedFiles(FileStoreTable table, Set<Long> outdatedSchemas)
      throws Exception {
    Map<BinaryRow, List<DataFileMeta>> byPartition =
        OutdatedFiles.toRewrite(table, outdatedSchemas).orElse(List.of()).stream()
            .collect(
                Collectors.groupingBy(
                    ManifestEntry::partition,
                    Collectors.mapping(ManifestEntry::file, Collectors.toList())));
    return run(
        table,
        byPartition.entrySet().stream()
            .map(files -> new AppendCompactTask(files.getKey(), files.getValue()))
            .toList());
  }

  /**
   * No row changes, so this needs no checkpoint, and yields to anyone who changed the same files.
   * It repeats the identifier of the table's last commit, which a restore will look for.
   */
  void commit(String user, long identifier) throws Exception {
    if (messages.isEmpty()) {
      return;
    }
    try (TableCommitImpl commit = table.newCommit(user)) {
      commit.commit(identifier, messages);
    } catch (RuntimeException e) {
      // The files stay: after a lost answer, the commit may have been made.
      LOG.warn("A compaction of {} was given up", table.fullName(), e);
    }
  }

  /** Deletes the new files. */
  void abandon() {
    try (TableCommitImpl commit = table.newCommit("")) {
      commit.abort(messages);
    } catch (Exception e) {
      LOG.warn("Unused files remain in {}", table.fullName(), e);
    }
  }

  /**
   * A file is merged only with others of its own order of size, so each row is copied few times.
   */
  private static AppendCompactTask withoutLargeFiles(AppendCompactTask task) {
    List<DataFileMeta> files = new ArrayList<>(task.compactBefore());
    files.sort(Comparator.comparingLong(DataFileMeta::fileSize));
    long total = files.stream().mapToLong(DataFileMeta::fileSize).sum();
    while (files.size() > 1 && files.get(files.size() - 1).fileSize() > total / 2) {
      total -= files.remove(files.size() - 1).fileSize();
    }
    return new AppendCompactTask(task.partition(), files);
  }

  private static AppendRewrite run(FileStoreTable table, List<AppendCompactTask> tasks)
      throws Exception {
    List<CommitMessage> messages = new ArrayList<>();
    var write = (BaseAppendFileStoreWrite) table.store().newWrite("");
    try {
      for (AppendCompactTask task : tasks) {
        task.compactBefore().sort(Comparator.comparing(DataFileMeta::creationTime));
        // A file that is newer than the loaded schema would lose its new columns.
        if (task.compactBefore().stream()
            .allMatch(file -> file.schemaId() <= table.schema().id())) {
          messages.add(rewrite(table, task, write));
        }
      }
    } finally {
      write.close();
    }
    return new AppendRewrite(table, messages);
  }

  private static CommitMessage rewrite(
      FileStoreTable table, AppendCompactTask task, BaseAppendFileStoreWrite write)
      throws Exception {
    List<DataFileMeta> before = task.compactBefore();
    if (before.size() > 1 || table.coreOptions().deletionVectorsEnabled()) {
      return task.doCompact(table, write);
    }
    // Paimon's task refuses a single file.
    List<DataFileMeta> after =
        write.compactRewrite(task.partition(), BucketMode.UNAWARE_BUCKET, null, before);
    return new CommitMessageImpl(
        task.partition(),
        BucketMode.UNAWARE_BUCKET,
        table.coreOptions().bucket(),
        DataIncrement.emptyIncrement(),
        new CompactIncrement(before, after, List.of()));
  }
}
