package dev.weir.pipeline.target.kafka;

import static org.apache.flink.configuration.ConfigOptions.key;

import dev.weir.connector.OptionCheck;
import dev.weir.connector.kafka.KafkaCatalogOptions;
import dev.weir.connector.kafka.client.KafkaCluster;
import dev.weir.pipeline.table.TableId;
import dev.weir.pipeline.target.Destination;
import dev.weir.pipeline.target.Store;
import dev.weir.pipeline.target.TargetRow;
import dev.weir.pipeline.target.TargetTable;
import dev.weir.problem.ProblemException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.kafka.clients.producer.ProducerConfig;

/**
 * The topics of one cluster as a pipeline's sink. Each checkpoint commits one transaction a task.
 *
 * @param client the clients' properties, secrets included
 * @param topics the options of the topics that it creates
 */
public record KafkaDestination(Map<String, String> client, Map<String, String> topics)
    implements Destination {
  static final ConfigOption<Integer> PARTITIONS = key("partitions").intType().noDefaultValue();
  static final ConfigOption<Integer> REPLICAS =
      key("replication-factor").intType().noDefaultValue();
  static final String TOPIC_PREFIX = "topic.";

  /** The most that a broker allows by default, and so the longest that a restart may take. */
  private static final Duration TRANSACTION_TIMEOUT = Duration.ofMinutes(15);

  /**
   * Takes {@code properties.*}, {@code partitions}, {@code replication-factor} and {@code topic.*}.
   */
  public static KafkaDestination of(Map<String, String> options) {
    Configuration checked =
        OptionCheck.check(
            options,
            List.of(PARTITIONS, REPLICAS),
            List.of(KafkaCatalogOptions.CLIENT_PREFIX, TOPIC_PREFIX));
    for (ConfigOption<Integer> count : List.of(PARTITIONS, REPLICAS)) {
      if (checked.get(count, 1) < 1 || checked.get(count, 1) > Short.MAX_VALUE) {
        throw new ProblemException(
            "Option '%s' must be from 1 to %d.".formatted(count.key(), Short.MAX_VALUE));
      }
    }
    Map<String, String> topics = new HashMap<>(options);
    topics.keySet().removeIf(name -> name.startsWith(KafkaCatalogOptions.CLIENT_PREFIX));
    return new KafkaDestination(Map.copyOf(KafkaCatalogOptions.clientProperties(options)), topics);
  }

  /** Refuses an existing topic that would keep other rows than its source has. */
  public static void checkCompaction(KafkaCluster cluster, String topic, boolean keyed) {
    if (cluster.find(topic).isPresent()) {
      cluster.config(topic).ifPresent(config -> TopicStore.checkCompaction(topic, config, keyed));
    }
  }

  @Override
  public Schemas schemas() {
    return Schemas.NONE;
  }

  @Override
  public TableId place(TableId routed) {
    return TableId.of(routed.table());
  }

  @Override
  public Store connect() {
    return new TopicStore(new KafkaCluster(client), Configuration.fromMap(topics));
  }

  @Override
  public void write(
      DataStream<TargetRow> rows, String uid, String writerId, List<TargetTable> tables) {
    Properties producer = new Properties();
    producer.put(
        ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, String.valueOf(TRANSACTION_TIMEOUT.toMillis()));
    producer.putAll(new KafkaCluster(client).properties());
    rows.sinkTo(
            new TransactionalSink(
                client,
                KafkaSink.<TargetRow>builder()
                    .setKafkaProducerConfig(producer)
                    .setDeliveryGuarantee(DeliveryGuarantee.EXACTLY_ONCE)
                    .setTransactionalIdPrefix(writerId)
                    .setRecordSerializer(new RowMessages())
                    .build()))
        .name("Write topics")
        .uid(uid)
        .setParallelism(rows.getParallelism());
  }

  @Override
  public String toString() {
    return "Kafka at " + client.get(ProducerConfig.BOOTSTRAP_SERVERS_CONFIG);
  }
}
