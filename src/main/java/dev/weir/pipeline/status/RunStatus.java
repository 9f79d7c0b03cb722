package dev.weir.pipeline.status;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline's run at one moment.
 *
 * @param checkpoints how many this run completed
 * @param changes the latest changes to targets, oldest first
 * @param rejects the latest rejected messages, oldest first
 * @param failure why it failed or is restarting, written for the user
 */
public record RunStatus(
    State state,
    Counts counts,
    long checkpoints,
    @Nullable Instant lastCheckpoint,
    List<SchemaChange> changes,
    List<Reject> rejects,
    @Nullable String failure) {
  /** Where a run stands. */
  public enum State {
    STARTING,
    RUNNING,
    RESTARTING,
    STOPPING,
    STOPPED,
    /** A bounded source was read to its end, and every row is committed. */
    DRAINED,
    FAILED;

    public boolean hasEnded() {
      return this == STOPPED || this == DRAINED || this == FAILED;
    }
  }
}
