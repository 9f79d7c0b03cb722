package dev.weir.ddl;

import dev.weir.pipeline.feed.Entry;
import dev.weir.pipeline.format.Decoder;
import dev.weir.pipeline.format.Formats;
import dev.weir.pipeline.table.DirtyException;
import dev.weir.pipeline.table.Field.Basis;
import dev.weir.pipeline.table.SourceTable;
import dev.weir.pipeline.table.TableId;
import dev.weir.problem.ProblemException;
import dev.weir.schema.Message;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;

/**
 * A way for a pipeline to read a topic, and what its decoder made of a sample.
 *
 * @param read how many messages gave rows
 */
record TopicFormat(Map<String, String> options, List<SourceTable> tables, int read, int rejected) {
  static final String FORMAT = "value.format";
  private static final String CANAL_TYPES = "canal-json.infer-schema.strategy";

  /** Of two that do as well, the earlier is chosen. */
  private static final List<Map<String, String>> CHANGE_FORMATS =
      List.of(
          options(FORMAT, "debezium-json", "debezium-json.schema-include", "true"),
          options(FORMAT, "debezium-json"),
          options(FORMAT, "canal-json"),
          options(FORMAT, "canal-json", CANAL_TYPES, "MYSQL_TYPE"),
          options(FORMAT, "canal-json", CANAL_TYPES, "SQL_TYPE"));

  private static final Comparator<TopicFormat> BETTER =
      Comparator.comparingInt(TopicFormat::read).thenComparingLong(TopicFormat::declaredColumns);

  /** A change format if most of the sample is in one, else the best of these ways to read JSON. */
  static TopicFormat detect(String topic, List<Message> sample, List<Map<String, String>> json) {
    TopicFormat changes = best(CHANGE_FORMATS, topic, sample);
    return changes.read > changes.rejected ? changes : best(json, topic, sample);
  }

  static Map<String, String> options(String... namesAndValues) {
    Map<String, String> options = new LinkedHashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      options.put(namesAndValues[i], namesAndValues[i + 1]);
    }
    return options;
  }

  boolean isJson() {
    return !options.getOrDefault(FORMAT, "").endsWith("-json");
  }

  private long declaredColumns() {
    return tables.stream()
        .flatMap(table -> table.schema().fields().stream())
        .filter(field -> field.basis() == Basis.DECLARED)
        .count();
  }

  private static TopicFormat best(
      List<Map<String, String>> candidates, String topic, List<Message> sample) {
    return candidates.stream()
        .map(options -> trial(options, TableId.of(topic), sample))
        .reduce((first, second) -> BETTER.compare(second, first) > 0 ? second : first)
        .orElseThrow();
  }

  private static TopicFormat trial(
      Map<String, String> options, TableId topic, List<Message> sample) {
    Decoder decoder = Formats.ofKafka(options).sampling();
    int read = 0;
    int rejected = 0;
    for (Message message : sample) {
      List<RowData> rows = new ArrayList<>();
      try {
        decoder.decode(new Sampled(topic, message), (table, row) -> rows.add(row));
        read += rows.isEmpty() ? 0 : 1;
      } catch (DirtyException | ProblemException notThisWay) {
        rejected++;
      }
    }
    return new TopicFormat(options, decoder.tables(), read, rejected);
  }

  private record Sampled(TableId stream, Message message) implements Entry {
    @Override
    public RowData metadata() {
      return new GenericRowData(0);
    }

    @Override
    public Map<String, Object> position() {
      return Map.of("offset", message.offset());
    }
  }
}
