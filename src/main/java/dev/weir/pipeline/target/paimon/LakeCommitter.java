package dev.weir.pipeline.target.paimon;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.flink.sink.Committer;
import org.apache.paimon.flink.sink.StoreMultiCommitter;
import org.apache.paimon.manifest.WrappedManifestCommittable;

/**
 * Publishes each checkpoint's files, table by table. A table without new files gets no snapshot.
 */
final class LakeCommitter extends StoreMultiCommitter {
  private final Catalog catalog;
  private final String user;
  private final AppendUpkeep upkeep;
  private final Map<Identifier, String> incarnations = new HashMap<>();

  LakeCommitter(WriteSettings settings, Catalog catalog, Committer.Context context) {
    super(() -> catalog, withoutMetrics(context), true, Map.of());
    this.catalog = catalog;
    this.user = context.commitUser();
    this.upkeep = new AppendUpkeep(settings, catalog);
  }

  @Override
  public void commit(List<WrappedManifestCommittable> checkpoints)
      throws IOException, InterruptedException {
    checkpoints.forEach(
        checkpoint -> checkpoint.manifestCommittables().keySet().forEach(this::requireSameTable));
    super.commit(checkpoints);
    checkpoints.forEach(
        checkpoint -> checkpoint.manifestCommittables().forEach(upkeep::noteCommit));
    upkeep.afterCheckpoint();
  }

  /** Called with what a restored checkpoint may still owe. */
  @Override
  public int filterAndCommit(
      List<WrappedManifestCommittable> checkpoints, boolean checkFiles, boolean markDone) {
    int committed = 0;
    // One by one, since settling may commit, and a later commit would hide an earlier one.
    for (WrappedManifestCommittable checkpoint : checkpoints) {
      checkpoint
          .manifestCommittables()
          .entrySet()
          .removeIf(
              owed ->
                  new RestoredCommit(Writers.load(catalog, owed.getKey()), user, owed.getValue())
                      .settle());
      committed += super.filterAndCommit(List.of(checkpoint), checkFiles, markDone);
    }
    return committed;
  }

  @Override
  public void close() throws Exception {
    upkeep.close();
    super.close();
  }

  /** A new table in the same folder must not be given files of the old one's columns. */
  private void requireSameTable(Identifier id) {
    String now = PaimonStore.incarnation(Writers.load(catalog, id));
    if (!now.equals(incarnations.computeIfAbsent(id, unused -> now))) {
      throw Writers.replaced(id.getFullName());
    }
  }

  /** Each table would register the same metrics again. */
  private static Committer.Context withoutMetrics(Committer.Context context) {
    return Committer.createContext(
        context.commitUser(),
        null,
        true,
        context.isRestored(),
        context.stateStore(),
        1,
        0,
        context.tempDirs());
  }
}
