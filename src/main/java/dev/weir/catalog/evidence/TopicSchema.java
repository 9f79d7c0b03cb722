package dev.weir.catalog.evidence;

import dev.weir.catalog.TopicHandle;
import dev.weir.catalog.messages.Tail;
import dev.weir.connector.kafka.Topic;
import dev.weir.connector.kafka.client.PartitionRange;
import dev.weir.connector.registry.TopicFormats;
import dev.weir.problem.Cancellation;
import dev.weir.problem.Notices;
import dev.weir.result.ScanProgress;
import dev.weir.schema.LayoutOptions;
import dev.weir.schema.Message;
import dev.weir.schema.MessageDecoder;
import dev.weir.schema.TableColumn;
import dev.weir.schema.TableLayout;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.flink.table.types.logical.LogicalType;

/**
 * One topic's schema as a user works on it. It keeps the sample, so that a new choice shows on the
 * same messages. What it learns or is told holds in SQL too.
 */
public final class TopicSchema {
  private static final Duration BETWEEN_LIVE_REPORTS = Duration.ofMillis(500);
  private static final long MOST_LIVE_BYTES = 64 << 20;

  /** The report after reading every message, and how many there were. */
  public record Scanned(SchemaReport report, long messages) {}

  private final TopicHandle handle;
  private volatile List<Message> sample = List.of();

  public TopicSchema(TopicHandle handle) {
    this.handle = handle;
  }

  /** Takes a new sample, and keeps what was learned before. */
  public synchronized SchemaReport sample() {
    return sample(handle.now());
  }

  /** Starts again from a new sample alone. */
  public synchronized SchemaReport resample() {
    Topic topic = handle.now();
    topic.forget();
    return sample(topic);
  }

  /** Saves the changed choices, unless they are refused. Pinned types stay with their fields. */
  public synchronized SchemaReport choose(UnaryOperator<SchemaChoices> change) {
    Topic before = handle.now();
    SchemaChoices catalog = SchemaChoices.of(handle.with(Map.of()).options());
    SchemaChoices wanted = change.apply(SchemaChoices.of(before.options()));
    Topic unpinned = handle.with(wanted.withPinned(Map.of()).differencesFrom(catalog));
    if (wanted.sampleSize() != before.options().sampleSize()) {
      sample = unpinned.sample();
    }
    Map<String, LogicalType> pins = movePins(wanted, before.layout(), unpinned.layout());
    return adopt(wanted.withPinned(pins).differencesFrom(catalog));
  }

  /** Follows the catalog's choices again. */
  public synchronized SchemaReport reset() {
    handle.saveChoices(Map.of());
    return sample(handle.now());
  }

  /** Learns from every message. What was met before a cancellation is kept. */
  public Scanned scanAll(Consumer<ScanProgress> progress, Cancellation cancellation) {
    Topic topic = handle.now();
    long messages = topic.scanAll(progress, cancellation).messages();
    return new Scanned(report(topic, 0), messages);
  }

  /** Learns from each new message, and reports on the newest ones, until it is cancelled. */
  public void follow(Consumer<SchemaReport> listener, Cancellation cancellation) {
    Topic topic = handle.now();
    TopicFormats formats = topic.formats();
    MessageDecoder decoder = MessageDecoder.inferring(formats.key(), formats.value());
    NewestMessages newest = new NewestMessages(topic.options().sampleSize(), MOST_LIVE_BYTES);
    sample.stream().sorted(Comparator.comparingLong(Message::timestamp)).forEach(newest::add);
    AtomicLong arrived = new AtomicLong();
    AtomicLong reported = new AtomicLong();
    new Tail(topic, cancellation)
        .readAll(
            message -> {
              arrived.incrementAndGet();
              if (message.hasValue()) {
                decoder.decode(message, row -> {});
                newest.add(message);
              }
            },
            BETWEEN_LIVE_REPORTS,
            () -> {
              if (reported.getAndSet(arrived.get()) < arrived.get()) {
                synchronized (this) {
                  cancellation.throwIfCancelled();
                  topic.learn(decoder.shape());
                  sample = newest.newestFirst();
                  listener.accept(report(topic, arrived.get()));
                }
              }
            });
  }

  private SchemaReport sample(Topic topic) {
    sample = topic.sample();
    return report(topic, 0);
  }

  private SchemaReport adopt(Map<String, String> choices) {
    Topic topic = handle.with(choices);
    SchemaReport report = SchemaReport.of(topic, !choices.isEmpty(), sample, spanOf(topic));
    handle.saveChoices(choices);
    return report;
  }

  private SchemaReport report(Topic topic, long arrivedSince) {
    return SchemaReport.of(
        topic, !handle.choices().isEmpty(), sample, spanOf(topic) + arrivedSince);
  }

  private static long spanOf(Topic topic) {
    return topic.ranges().stream().mapToLong(PartitionRange::span).sum();
  }

  /** Pins go by column name, which prefixes and nesting change. */
  private static Map<String, LogicalType> movePins(
      SchemaChoices wanted, TableLayout before, TableLayout after) {
    Map<String, LogicalType> moved = new LinkedHashMap<>();
    wanted
        .pinned()
        .forEach(
            (name, type) ->
                nameIn(after, before.locate(name, type))
                    .ifPresentOrElse(
                        newName -> moved.put(newName, type),
                        () ->
                            Notices.post(
                                "`%s` is no longer a column, so its pinned type %s is dropped."
                                    .formatted(name, type))));
    return moved;
  }

  private static Optional<String> nameIn(TableLayout layout, TableColumn column) {
    LayoutOptions options = layout.options();
    LayoutOptions.Part part = column.origin().isKey() ? options.key() : options.value();
    List<String> path = column.path().isEmpty() ? List.of(options.rawName()) : column.path();
    return layout.columns().stream()
        .filter(other -> other.origin() == column.origin() && other.path().equals(column.path()))
        .map(TableColumn::name)
        .findFirst()
        .or(
            () ->
                path.size() == 1 || part.flatten()
                    ? Optional.of(part.prefix() + String.join(".", path))
                    : Optional.empty());
  }
}
