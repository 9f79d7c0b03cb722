package dev.weir.pipeline.target.paimon;

import java.util.Map;
import org.apache.paimon.flink.sink.Committer;
import org.apache.paimon.flink.sink.StoreMultiCommitter;

/**
 * Publishes each checkpoint's files, table by table. A table without new files gets no snapshot.
 */
final class LakeCommitter extends StoreMultiCommitter {
  LakeCommitter(WriteSettings settings, Committer.Context context) {
    super(settings.lake()::open, withoutMetrics(context), true, Map.of());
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
