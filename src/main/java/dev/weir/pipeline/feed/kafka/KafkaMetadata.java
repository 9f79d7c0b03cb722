package dev.weir.pipeline.feed.kafka;

import dev.weir.pipeline.table.Field;
import dev.weir.problem.ProblemException;
import dev.weir.problem.Suggestions;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.DataType;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** What {@code metadata.list} can name, typed as in Flink's Kafka connector. */
enum KafkaMetadata {
  TOPIC,
  PARTITION,
  OFFSET,
  TIMESTAMP,
  TIMESTAMP_TYPE,
  HEADERS,
  LEADER_EPOCH;

  static List<KafkaMetadata> parse(String option, String list) {
    List<String> names = Stream.of(values()).map(KafkaMetadata::column).toList();
    return Stream.of(list.split("[,;]", -1))
        .map(name -> name.strip().toLowerCase(Locale.ROOT))
        .filter(name -> !name.isEmpty())
        .distinct()
        .map(
            name -> {
              if (!names.contains(name)) {
                throw new ProblemException(
                    "Option '%s' names `%s`, which is none of %s.%s"
                        .formatted(
                            option,
                            name,
                            String.join(", ", names),
                            Suggestions.didYouMean(name, names)));
              }
              return values()[names.indexOf(name)];
            })
        .toList();
  }

  private String column() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  Field field() {
    DataType type =
        switch (this) {
          case TOPIC, TIMESTAMP_TYPE -> DataTypes.STRING();
          case PARTITION, LEADER_EPOCH -> DataTypes.INT();
          case OFFSET -> DataTypes.BIGINT();
          case TIMESTAMP -> DataTypes.TIMESTAMP_LTZ(3);
          case HEADERS -> DataTypes.MAP(DataTypes.STRING(), DataTypes.BYTES());
        };
    return new Field(column(), type.getLogicalType(), Field.Basis.DECLARED);
  }

  @Nullable Object read(ConsumerRecord<ByteBuffer, ByteBuffer> record) {
    return switch (this) {
      case TOPIC -> StringData.fromString(record.topic());
      case PARTITION -> record.partition();
      case OFFSET -> record.offset();
      case TIMESTAMP -> TimestampData.fromEpochMillis(record.timestamp());
      case TIMESTAMP_TYPE -> StringData.fromString(record.timestampType().toString());
      case LEADER_EPOCH -> record.leaderEpoch().orElse(null);
      case HEADERS -> {
        Map<StringData, byte[]> headers = new LinkedHashMap<>();
        record
            .headers()
            .forEach(each -> headers.put(StringData.fromString(each.key()), each.value()));
        yield new GenericMapData(headers);
      }
    };
  }
}
