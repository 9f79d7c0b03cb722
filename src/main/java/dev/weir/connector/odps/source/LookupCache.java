package dev.weir.connector.odps.source;

import dev.weir.connector.odps.client.Downloads;
import dev.weir.connector.odps.client.OdpsFault;
import dev.weir.connector.odps.client.OdpsService;
import dev.weir.connector.odps.client.PartitionId;
import dev.weir.connector.odps.client.Snapshot;
import dev.weir.problem.ProblemException;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * All rows of a lookup table by key, loaded when first asked for and again once they are too old.
 */
public final class LookupCache {
  private static final Logger LOG = LoggerFactory.getLogger(LookupCache.class);

  /**
   * What is cached, and for how long.
   *
   * @param keys the positions of the key columns in the plan's type
   * @param lifetime null if the rows are never reloaded
   */
  public record Settings(
      ReadPlan plan,
      List<Integer> keys,
      int mostRows,
      @Nullable Duration lifetime,
      QuietHours quiet,
      int retries)
      implements Serializable {}

  private record Loaded(Map<RowData, List<RowData>> rows, long atMillis) {}

  private final Settings settings;
  private final OdpsService service;
  private volatile @Nullable Loaded loaded;

  LookupCache(Settings settings) {
    this.settings = settings;
    service = new OdpsService(settings.plan.access());
  }

  List<RowData> lookUp(RowData key) {
    Loaded current = loaded;
    if (current == null || isStale(current)) {
      current = reload(current);
    }
    return current.rows.getOrDefault(key, List.of());
  }

  private boolean isStale(Loaded current) {
    return settings.lifetime != null
        && System.currentTimeMillis() - current.atMillis >= settings.lifetime.toMillis()
        && !settings.quiet.include(Instant.now());
  }

  private synchronized Loaded reload(@Nullable Loaded old) {
    Loaded current = loaded;
    for (int retries = 0; current == null || (old != null && current.rows == old.rows); retries++) {
      try {
        current = new Loaded(load(), System.currentTimeMillis());
      } catch (OdpsFault e) {
        boolean passing = e.kind() == OdpsFault.Kind.OUTAGE || e.kind() == OdpsFault.Kind.MODIFIED;
        if (!passing || retries >= settings.retries) {
          throw e;
        }
        LOG.warn("A lookup table is loaded again: {}", e.getMessage());
      }
    }
    loaded = current;
    return current;
  }

  /**
   * Row counts are free, so a table that is too large is refused before any of it is downloaded.
   */
  private Map<RowData, List<RowData>> load() {
    ReadPlan plan = settings.plan;
    Downloads downloads = new Downloads(service, plan.table());
    List<Snapshot> snapshots = new ArrayList<>();
    long count = 0;
    for (PartitionId partition : plan.partitions(service)) {
      Snapshot snapshot = downloads.open(partition);
      snapshots.add(snapshot);
      count += snapshot.rows();
      if (count > settings.mostRows) {
        throw new ProblemException(
            "Lookup table %s has at least %,d rows, and 'cacheSize' allows %,d. Raise it, or choose a 'partition'."
                .formatted(plan.table(), count, settings.mostRows));
      }
    }
    Map<RowData, List<RowData>> rows = new HashMap<>();
    snapshots.forEach(
        snapshot ->
            plan.read(
                downloads, snapshot, snapshot.rows(), row -> index((GenericRowData) row, rows)));
    return rows;
  }

  /** A null key equals nothing. */
  private void index(GenericRowData row, Map<RowData, List<RowData>> rows) {
    if (settings.keys.stream().noneMatch(row::isNullAt)) {
      rows.computeIfAbsent(
              GenericRowData.of(settings.keys.stream().map(row::getField).toArray()),
              key -> new ArrayList<>(1))
          .add(row);
    }
  }
}
