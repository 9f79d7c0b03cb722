package dev.weir.pipeline.target.paimon;

import dev.weir.connector.paimon.InstantsAsText;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.manifest.ManifestCommittable;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.CommitMessageImpl;
import org.apache.paimon.utils.ExecutorThreadFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Looks after the tables without buckets, which no writer compacts. Small files are merged in the
 * background, one table at a time. Everything is committed by the committer's own thread, because
 * some file systems cannot keep two commits apart.
 */
final class AppendUpkeep implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(AppendUpkeep.class);
  private static final Duration ROUND = Duration.ofMinutes(1);

  /** A table that gains this much in a round is working off a backlog, which comes first. */
  private static final long BUSY_BYTES = 32 << 20;

  private static final int MAX_BUSY_ROUNDS = 30;

  private final WriteSettings settings;
  private final Catalog catalog;
  private final Map<Identifier, Watched> tables = new HashMap<>();
  private final ExecutorService background =
      Executors.newSingleThreadExecutor(new ExecutorThreadFactory("weir-append-compaction"));
  private long checkpoints;

  AppendUpkeep(WriteSettings settings, Catalog catalog) {
    this.settings = settings;
    this.catalog = catalog;
  }

  void noteCommit(Identifier id, ManifestCommittable committed) {
    Watched table = tables.computeIfAbsent(id, unused -> new Watched());
    table.identifier = committed.identifier();
    for (CommitMessage message : committed.fileCommittables()) {
      for (DataFileMeta file : ((CommitMessageImpl) message).newFilesIncrement().newFiles()) {
        table.grown = true;
        table.bytes += file.fileSize();
        table.noteSchema(file.schemaId());
      }
    }
  }

  void afterCheckpoint() {
    boolean round = ++checkpoints % settings.checkpointsIn(ROUND) == 0;
    tables.forEach(
        (id, table) -> {
          try {
            look(id, table, round);
          } catch (Exception e) {
            // The rows are safe in the files that they are in.
            LOG.warn("Cannot compact {}", id.getFullName(), e);
          }
        });
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // A merge that is under way cleans up after itself.
  public void close() {
    background.shutdownNow();
    tables.values().stream()
        .map(table -> table.merging)
        .filter(Objects::nonNull)
        .forEach(merging -> merging.thenAccept(AppendRewrite::abandon));
  }

  private void look(Identifier id, Watched table, boolean round) throws Exception {
    CompletableFuture<AppendRewrite> merging = table.merging;
    if (merging != null) {
      if (!merging.isDone()) {
        return;
      }
      table.merging = null;
      merging.get().commit(settings.commitUser(), table.identifier);
      table.noteSchema(merging.get().table().schema().id());
    }
    if (table.mayBeOutdated) {
      table.mayBeOutdated = false;
      FileStoreTable current = load(id);
      if (AppendRewrite.appliesTo(current)) {
        table.outdatedSchemas = InstantsAsText.outdatedSchemas(current);
        AppendRewrite.ofOutdatedFiles(current, table.outdatedSchemas)
            .commit(settings.commitUser(), table.identifier);
      }
    }
    if (round && table.isDue()) {
      FileStoreTable current = load(id);
      if (AppendRewrite.appliesTo(current)) {
        table.merging =
            CompletableFuture.supplyAsync(
                () -> settings.lake().call(() -> AppendRewrite.ofSmallFiles(current)), background);
      }
    }
  }

  private FileStoreTable load(Identifier id) throws Catalog.TableNotExistException {
    return (FileStoreTable) catalog.getTable(id);
  }

  private static final class Watched {
    long identifier;
    boolean grown;
    long bytes;
    int busyRounds;
    long newestSchema;
    Set<Long> outdatedSchemas = Set.of();
    boolean mayBeOutdated;
    @Nullable CompletableFuture<AppendRewrite> merging;

    void noteSchema(long id) {
      mayBeOutdated |= id > newestSchema || outdatedSchemas.contains(id);
      newestSchema = Math.max(newestSchema, id);
    }

    /** Ends a round. */
    boolean isDue() {
      boolean due = grown && (bytes < BUSY_BYTES || ++busyRounds >= MAX_BUSY_ROUNDS);
      bytes = 0;
      if (due) {
        grown = false;
        busyRounds = 0;
      }
      return due;
    }
  }
}
