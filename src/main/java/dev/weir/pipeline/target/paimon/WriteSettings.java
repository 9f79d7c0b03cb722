package dev.weir.pipeline.target.paimon;

import dev.weir.connector.paimon.Lake;
import java.io.Serializable;
import java.time.Duration;

/** What the operators of one sink have in common. */
record WriteSettings(Lake lake, String uid, String commitUser, Duration checkpointInterval)
    implements Serializable {
  /** How many checkpoints fall into this span; at least one. */
  long checkpointsIn(Duration span) {
    return Math.max(1, span.dividedBy(checkpointInterval));
  }
}
