package dev.weir.pipeline.yaml;

import dev.weir.pipeline.feed.Feed;
import dev.weir.pipeline.feed.kafka.KafkaFeed;
import dev.weir.pipeline.feed.sls.SlsFeed;
import dev.weir.pipeline.format.Format;
import dev.weir.pipeline.format.Formats;
import dev.weir.pipeline.table.TableId;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.description.HtmlFormatter;

/** The values of a source's {@code type}. */
enum SourceType {
  KAFKA {
    @Override
    Stream<YamlKey> keys() {
      return Stream.concat(
          keysOf(KafkaFeed.OPTIONS, Formats.KAFKA_OPTIONS),
          Stream.of(
              new YamlKey(
                  Grammar.SOURCE,
                  id(),
                  "properties.group.id",
                  "A group that is told the progress."),
              new YamlKey(Grammar.SOURCE, id(), "properties.", "Any option of Kafka's client.")));
    }

    @Override
    Parts open(Map<String, String> options, ZoneId zone) {
      Feed feed = KafkaFeed.of(options);
      Format format = Formats.ofKafka(options, zone);
      boolean byTopic =
          options.containsKey("topic")
              && !format.name().endsWith("-json")
              && !options.containsKey("json.decode.parser-table-id.fields");
      List<TableId> tables =
          byTopic
              ? Stream.of(feed.selection().split(";", -1)).map(TableId::of).toList()
              : List.of();
      return new Parts(feed, format, Formats.skipsUnparsed(options), tables);
    }
  },
  SLS {
    @Override
    Stream<YamlKey> keys() {
      return keysOf(SlsFeed.OPTIONS, Formats.LOG_OPTIONS);
    }

    @Override
    Parts open(Map<String, String> options, ZoneId zone) {
      Feed feed = SlsFeed.of(options);
      List<TableId> tables =
          options.containsKey("decode.table-id.fields")
              ? List.of()
              : List.of(
                  TableId.of(
                      options.getOrDefault("project", ""),
                      options.getOrDefault("logstore", options.getOrDefault("logStore", ""))));
      return new Parts(feed, Formats.ofLogs(options), false, tables);
    }
  };

  /**
   * What a source's options make.
   *
   * @param tables all that it can give, or none where only its messages tell
   */
  record Parts(Feed feed, Format format, boolean skipUnparsed, List<TableId> tables) {}

  abstract Stream<YamlKey> keys();

  abstract Parts open(Map<String, String> options, ZoneId zone);

  String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  Stream<YamlKey> keysOf(List<ConfigOption<?>> feed, List<ConfigOption<?>> format) {
    return Stream.concat(feed.stream(), format.stream())
        .map(option -> new YamlKey(Grammar.SOURCE, id(), option.key(), describe(option)));
  }

  private static String describe(ConfigOption<?> option) {
    return StringEscapeUtils.unescapeHtml4(new HtmlFormatter().format(option.description()));
  }
}
