package dev.weir.connector.kafka;

import static org.apache.flink.configuration.ConfigOptions.key;

import dev.weir.connector.OptionCheck;
import dev.weir.connector.kafka.client.KafkaCluster;
import dev.weir.connector.kafka.client.PartitionRange;
import dev.weir.connector.kafka.client.TopicInfo;
import dev.weir.problem.Notices;
import dev.weir.problem.ProblemException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;

/** Where a read starts and ends: Flink's {@code scan.startup.*} and {@code scan.bounded.*}. */
public final class ScanOptions {
  /** Where to start. */
  public enum Start {
    EARLIEST_OFFSET,
    LATEST_OFFSET,
    GROUP_OFFSETS,
    TIMESTAMP,
    SPECIFIC_OFFSETS;

    @Override
    public String toString() {
      return spelling(this);
    }
  }

  /** Where to end. */
  enum End {
    UNBOUNDED,
    LATEST_OFFSET,
    GROUP_OFFSETS,
    TIMESTAMP,
    SPECIFIC_OFFSETS;

    @Override
    public String toString() {
      return spelling(this);
    }
  }

  public static final ConfigOption<Start> START =
      key("scan.startup.mode").enumType(Start.class).defaultValue(Start.EARLIEST_OFFSET);
  private static final ConfigOption<Long> START_TIME =
      key("scan.startup.timestamp-millis").longType().noDefaultValue();
  private static final ConfigOption<String> START_OFFSETS =
      key("scan.startup.specific-offsets").stringType().noDefaultValue();
  private static final ConfigOption<End> END =
      key("scan.bounded.mode").enumType(End.class).defaultValue(End.UNBOUNDED);
  private static final ConfigOption<Long> END_TIME =
      key("scan.bounded.timestamp-millis").longType().noDefaultValue();
  private static final ConfigOption<String> END_OFFSETS =
      key("scan.bounded.specific-offsets").stringType().noDefaultValue();
  public static final ConfigOption<String> GROUP =
      key("properties.group.id").stringType().noDefaultValue();

  public static final List<ConfigOption<?>> ALL =
      List.of(START, START_TIME, START_OFFSETS, END, END_TIME, END_OFFSETS);

  private static final Pattern OFFSET =
      Pattern.compile("\\s*partition\\s*:\\s*(\\d{1,9})\\s*,\\s*offset\\s*:\\s*(\\d{1,18})\\s*");

  private final Configuration options;

  public ScanOptions(Configuration options) {
    this.options = options;
    requireMode(START_TIME, START, Start.TIMESTAMP);
    requireMode(START_OFFSETS, START, Start.SPECIFIC_OFFSETS);
    requireMode(END_TIME, END, End.TIMESTAMP);
    requireMode(END_OFFSETS, END, End.SPECIFIC_OFFSETS);
  }

  /** A position without its mode would be ignored, and the result would look as if it were not. */
  private <T> void requireMode(ConfigOption<?> position, ConfigOption<T> mode, T wanted) {
    if (options.contains(position) && !options.get(mode).equals(wanted)) {
      String need = "Option '%s' needs '%s' = '%s'.".formatted(position.key(), mode.key(), wanted);
      if (!options.contains(mode)) {
        throw new ProblemException(need);
      }
      // A hint can change a table's mode, but cannot take its position away.
      Notices.post(need + " It is not used.");
    }
  }

  /** Refuses now what {@link #ranges} would, as far as that needs no broker. */
  public void check(boolean oneTopic) {
    if (options.get(START) == Start.TIMESTAMP) {
      var unusedTime = OptionCheck.required(options, START_TIME);
    }
    for (ConfigOption<String> offsets : List.of(START_OFFSETS, END_OFFSETS)) {
      if (!oneTopic && options.contains(offsets)) {
        throw new ProblemException("Option '" + offsets.key() + "' needs exactly one topic.");
      }
    }
  }

  /** Unless the options say otherwise, a live read has no end and any other has one. */
  public boolean isBounded(boolean live) {
    return options.contains(END) ? options.get(END) != End.UNBOUNDED : !live;
  }

  /** Only what is there when the statement starts can be waited for, so no end lies beyond that. */
  public List<PartitionRange> ranges(
      KafkaCluster cluster, TopicInfo topic, List<PartitionRange> whole, boolean live) {
    Map<Integer, Long> starts =
        switch (options.get(START)) {
          case EARLIEST_OFFSET, LATEST_OFFSET -> Map.of();
          case GROUP_OFFSETS -> committed(cluster, topic);
          case TIMESTAMP -> cluster.offsetsAt(topic, OptionCheck.required(options, START_TIME));
          case SPECIFIC_OFFSETS -> listed(START_OFFSETS, topic);
        };
    Map<Integer, Long> ends =
        switch (options.get(END)) {
          case UNBOUNDED, LATEST_OFFSET -> Map.of();
          case GROUP_OFFSETS -> committed(cluster, topic);
          case TIMESTAMP -> cluster.offsetsAt(topic, OptionCheck.required(options, END_TIME));
          case SPECIFIC_OFFSETS -> listed(END_OFFSETS, topic);
        };
    boolean atEnd =
        List.of(Start.LATEST_OFFSET, Start.TIMESTAMP).contains(options.get(START))
            || (options.get(START) == Start.GROUP_OFFSETS && resetsToLatest());
    long unlistedEnd = options.get(END) == End.GROUP_OFFSETS ? 0 : PartitionRange.ENDLESS;
    return whole.stream()
        .map(
            all ->
                (isBounded(live) ? all : all.endless())
                    .within(
                        Math.min(
                            starts.getOrDefault(all.partition(), atEnd ? all.end() : 0), all.end()),
                        ends.getOrDefault(all.partition(), unlistedEnd)))
        .toList();
  }

  private boolean resetsToLatest() {
    return "latest".equalsIgnoreCase(options.getString("properties.auto.offset.reset", ""));
  }

  private Map<Integer, Long> committed(KafkaCluster cluster, TopicInfo topic) {
    String group = OptionCheck.required(options, GROUP);
    Map<Integer, Long> offsets = cluster.committedOffsets(topic, group);
    if (offsets.isEmpty() && !resetsToLatest()) {
      Notices.post(
          "Group '%s' has committed nothing in topic '%s', so it stands at the earliest offsets."
              .formatted(group, topic.name()));
    }
    return offsets;
  }

  private Map<Integer, Long> listed(ConfigOption<String> option, TopicInfo topic) {
    Map<Integer, Long> offsets = new HashMap<>();
    for (String entry : OptionCheck.required(options, option).split(";", 0)) {
      Matcher matcher = OFFSET.matcher(entry);
      if (!matcher.matches()) {
        throw new ProblemException(
            "Option '%s' must look like 'partition:0,offset:42;partition:1,offset:300', not '%s'."
                .formatted(option.key(), entry));
      }
      int partition = Integer.parseInt(matcher.group(1));
      if (partition >= topic.partitions()) {
        throw new ProblemException(
            "Option '%s' names partition %d, but topic '%s' ends at partition %d."
                .formatted(option.key(), partition, topic.name(), topic.partitions() - 1));
      }
      offsets.put(partition, Long.parseLong(matcher.group(2)));
    }
    return offsets;
  }

  private static String spelling(Enum<?> mode) {
    return mode.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
