package dev.weir.connector.kafka.source;

import dev.weir.schema.Misfit;
import dev.weir.schema.TopicShape;
import dev.weir.schema.UnparsedValues;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** What the readers of one {@link ScanPlan} tell the statement that runs in the same process. */
public final class ScanReport implements AutoCloseable {
  private static final Map<UUID, ScanReport> OPEN = new ConcurrentHashMap<>();

  private final UUID id;
  private final boolean repeatable;
  private final LongAdder messages = new LongAdder();
  private final LongAdder offsets = new LongAdder();
  private final Map<String, Misfit> misfits = new LinkedHashMap<>();
  private TopicShape shape = TopicShape.UNSEEN;
  private UnparsedValues unparsed = UnparsedValues.NONE;

  private ScanReport(UUID id, boolean repeatable) {
    this.id = id;
    this.repeatable = repeatable;
  }

  public static ScanReport open(UUID id, boolean repeatable) {
    ScanReport report = new ScanReport(id, repeatable);
    OPEN.put(id, report);
    return report;
  }

  /** Where no statement listens, as on another cluster, nothing can run again. */
  static ScanReport of(ScanPlan plan) {
    return OPEN.getOrDefault(plan.id(), new ScanReport(plan.id(), false));
  }

  boolean isRepeatable() {
    return repeatable;
  }

  void advance(int messageCount, long offsetCount) {
    messages.add(messageCount);
    offsets.add(offsetCount);
  }

  synchronized void add(Misfit misfit) {
    misfits.putIfAbsent(misfit.column().name(), misfit);
  }

  synchronized void add(TopicShape met, UnparsedValues unparsedMet) {
    shape = shape.merge(met);
    unparsed = unparsed.plus(unparsedMet);
  }

  public long messages() {
    return messages.sum();
  }

  public long offsets() {
    return offsets.sum();
  }

  /** The first misfit of each column that had one. */
  public synchronized List<Misfit> misfits() {
    return List.copyOf(misfits.values());
  }

  /** Complete once the job has ended. */
  public synchronized TopicShape shape() {
    return shape;
  }

  public synchronized UnparsedValues unparsed() {
    return unparsed;
  }

  @Override
  public void close() {
    OPEN.remove(id);
  }
}
