package dev.weir.connector.kafka;

import dev.weir.connector.kafka.client.KafkaCluster;
import dev.weir.connector.kafka.client.TopicInfo;
import dev.weir.connector.registry.TopicFormats;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.apache.kafka.clients.CommonClientConfigs;

/** The way to every topic. Tables share its connections, and what it knows of each topic. */
public final class Topics implements AutoCloseable {
  private final UnaryOperator<Map<String, String>> resolver;
  private final ShapeStore store;
  private final Map<Map<String, String>, KafkaCluster> clusters = new ConcurrentHashMap<>();
  private final Map<List<Object>, TopicKnowledge> knowledge = new ConcurrentHashMap<>();

  /** The resolver replaces references to secrets and environment variables in option values. */
  public Topics(UnaryOperator<Map<String, String>> resolver, ShapeStore store) {
    this.resolver = resolver;
    this.store = store;
  }

  /** The cluster that a catalog's or a table's {@code properties.*} lead to. Do not close it. */
  public KafkaCluster cluster(Map<String, String> options) {
    return clusters.computeIfAbsent(
        KafkaCatalogOptions.clientProperties(resolve(options)), KafkaCluster::new);
  }

  Map<String, String> resolve(Map<String, String> options) {
    return resolver.apply(options);
  }

  /** The topic as it is now or, while a statement runs, as it was when that first asked. */
  Optional<Topic> find(KafkaCluster cluster, TopicOptions options) {
    String name = options.topic();
    return ScanRun.once(
            List.of(cluster, name),
            () -> cluster.find(name).map(info -> new TopicView(cluster, info)))
        .map(view -> new Topic(view, options, () -> knowledge(cluster, view.info, options)));
  }

  Topic get(KafkaCluster cluster, TopicOptions options) {
    return find(cluster, options).orElseThrow(() -> cluster.notFound(options.topic()));
  }

  /** The same messages have other fields when they are read by other schemas. */
  private TopicKnowledge knowledge(KafkaCluster cluster, TopicInfo info, TopicOptions options) {
    TopicFormats formats = TopicFormats.of(info.name(), resolve(options.toMap()));
    String identity =
        info.hasId()
            ? info.id()
            : cluster.properties().get(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG) + info.name();
    String key =
        UUID.nameUUIDFromBytes((identity + formats.identity()).getBytes(StandardCharsets.UTF_8))
            .toString();
    return knowledge.computeIfAbsent(
        List.of(key, formats), unused -> new TopicKnowledge(key, store, formats));
  }

  @Override
  public void close() {
    clusters.values().forEach(KafkaCluster::close);
    clusters.clear();
  }
}
