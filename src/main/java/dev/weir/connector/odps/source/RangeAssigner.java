package dev.weir.connector.odps.source;

import dev.weir.connector.odps.client.Downloads;
import dev.weir.connector.odps.client.OdpsFault;
import dev.weir.connector.odps.client.OdpsService;
import dev.weir.connector.odps.client.PartitionId;
import dev.weir.connector.odps.client.Snapshot;
import dev.weir.connector.odps.client.Warehouse;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletionException;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Opens partitions in order, just ahead of the readers, and gives a range to each reader that asks.
 */
final class RangeAssigner implements SplitEnumerator<RangeSplit, ScanState> {
  private static final Logger LOG = LoggerFactory.getLogger(RangeAssigner.class);
  private static final long SMALLEST_SPLIT = 10_000;
  private static final long LARGEST_SPLIT = 2_000_000;
  private static final int TOLERATED_OUTAGES = 10;

  private final OdpsSource source;
  private final SplitEnumeratorContext<RangeSplit> context;
  private final OdpsService service;
  private final Downloads downloads;
  private final Set<PartitionId> opened;
  private final NavigableSet<PartitionId> unopened = new TreeSet<>();
  private final Deque<RangeSplit> waiting;
  private final Set<Integer> idleReaders = new LinkedHashSet<>();
  private long rowsLeft;
  private boolean opening;
  private int outages;

  RangeAssigner(OdpsSource source, SplitEnumeratorContext<RangeSplit> context, ScanState state) {
    this.source = source;
    this.context = context;
    service = new OdpsService(source.plan().access());
    downloads = new Downloads(service, source.plan().table());
    opened = new HashSet<>(state.opened());
    waiting = new ArrayDeque<>(state.waiting());
    rowsLeft = state.rowsLeft();
  }

  @Override
  public void start() {
    if (source.discovery() == null) {
      found(source.partitions());
    } else {
      context.callAsync(
          () -> source.plan().partitions(service),
          this::discovered,
          0,
          source.discovery().toMillis());
    }
  }

  private void discovered(List<PartitionId> partitions, @Nullable Throwable failure) {
    if (failure == null) {
      outages = 0;
      found(partitions);
    } else if (failure instanceof OdpsFault fault
        && fault.kind() == OdpsFault.Kind.OUTAGE
        && ++outages <= TOLERATED_OUTAGES) {
      LOG.warn("Could not look for new partitions: {}", failure.getMessage());
    } else {
      throw new CompletionException(failure);
    }
  }

  private void found(List<PartitionId> partitions) {
    partitions.stream().filter(partition -> !opened.contains(partition)).forEach(unopened::add);
    assign();
  }

  private void assign() {
    idleReaders.retainAll(context.registeredReaders().keySet());
    for (Iterator<Integer> readers = idleReaders.iterator();
        readers.hasNext() && !waiting.isEmpty();
        readers.remove()) {
      context.assignSplit(waiting.remove(), readers.next());
    }
    if (opening || !waiting.isEmpty()) {
      return;
    }
    if (rowsLeft > 0 && !unopened.isEmpty()) {
      opening = true;
      PartitionId partition = unopened.first();
      context.callAsync(
          () -> open(partition), (snapshot, failure) -> cut(partition, snapshot, failure));
    } else if (source.discovery() == null) {
      idleReaders.forEach(context::signalNoMoreSplits);
      idleReaders.clear();
    }
  }

  /**
   * A writer creates a partition before it commits to it, so an incremental scan waits for an empty
   * one.
   */
  private Optional<Snapshot> open(PartitionId partition) {
    if (source.discovery() == null) {
      return Optional.of(downloads.open(partition));
    }
    return new Warehouse(service).extent(source.plan().table(), partition).bytes() == 0
        ? Optional.empty()
        : Optional.of(downloads.open(partition)).filter(snapshot -> snapshot.rows() > 0);
  }

  private void cut(PartitionId partition, Optional<Snapshot> found, @Nullable Throwable failure) {
    if (failure != null) {
      throw new CompletionException(failure);
    }
    opening = false;
    unopened.remove(partition);
    found.ifPresent(
        snapshot -> {
          opened.add(partition);
          long rows = Math.min(rowsLeft, snapshot.rows());
          long size =
              Math.min(
                  LARGEST_SPLIT, Math.max(SMALLEST_SPLIT, rows / context.currentParallelism() + 1));
          for (long start = 0; start < rows; start += size) {
            waiting.add(new RangeSplit(snapshot, start, Math.min(rows, start + size)));
          }
          rowsLeft -= rows;
        });
    assign();
  }

  @Override
  public void handleSplitRequest(int reader, @Nullable String host) {
    idleReaders.add(reader);
    assign();
  }

  @Override
  public void addSplitsBack(List<RangeSplit> splits, int reader) {
    idleReaders.remove(reader);
    waiting.addAll(splits);
    assign();
  }

  @Override
  public void addReader(int reader) {}

  @Override
  public ScanState snapshotState(long checkpoint) {
    return new ScanState(List.copyOf(opened), List.copyOf(waiting), rowsLeft);
  }

  @Override
  public void close() {}
}
