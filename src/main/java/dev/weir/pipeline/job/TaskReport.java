package dev.weir.pipeline.job;

import dev.weir.pipeline.fit.Tables;
import dev.weir.pipeline.status.Counts;
import dev.weir.pipeline.status.Reject;
import dev.weir.pipeline.status.SchemaChange;
import dev.weir.pipeline.table.TableId;
import dev.weir.pipeline.target.TargetTable;
import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that one task has done since it last started, so that a lost report costs nothing.
 *
 * @param drained its shards that have reached their ends
 */
public record TaskReport(
    int task,
    Counts counts,
    Set<String> drained,
    long checkpoints,
    @Nullable Instant lastCheckpoint,
    Set<Link> links,
    List<SchemaChange> changes,
    List<Reject> rejects)
    implements Serializable {
  /** A source table, and a table that it lands in. */
  public record Link(TableId source, Tables.Place place, String incarnation, boolean keyed)
      implements Serializable {
    public static Link of(TableId source, Tables.Place place, TargetTable target) {
      return new Link(source, place, target.incarnation(), !target.schema().primaryKey().isEmpty());
    }
  }
}
