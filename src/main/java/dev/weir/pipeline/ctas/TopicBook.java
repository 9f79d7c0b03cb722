package dev.weir.pipeline.ctas;

import dev.weir.connector.kafka.KafkaCatalogOptions;
import dev.weir.connector.kafka.TopicOptions;
import dev.weir.connector.kafka.client.KafkaCluster;
import dev.weir.connector.registry.TopicFormats;
import dev.weir.pipeline.format.learn.TableRules;
import dev.weir.pipeline.table.TableId;
import dev.weir.schema.TableLayout;
import dev.weir.schema.TopicShape;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** How each topic of a statement is read, also one that is created while its pipeline runs. */
final class TopicBook implements TableRules.Book {
  private static final long serialVersionUID = 1;

  private final Map<String, TableRules> known;
  private final @Nullable Map<String, String> later;

  /** {@code later} holds the table options of topics that are not known yet. */
  TopicBook(Map<String, TableRules> known, @Nullable Map<String, String> later) {
    this.known = new ConcurrentHashMap<>(known);
    this.later = later;
  }

  @Override
  public TableRules of(TableId table) {
    return known.computeIfAbsent(table.table(), this::discover);
  }

  /** Saved state may also know a topic that is read no longer; its rules then do not matter. */
  private TableRules discover(String topic) {
    if (later == null) {
      return known.values().iterator().next();
    }
    TopicOptions options = new TopicOptions(later);
    try (KafkaCluster cluster = new KafkaCluster(KafkaCatalogOptions.clientProperties(later))) {
      boolean upsert =
          options.readsAsUpsert(() -> cluster.find(topic).flatMap(found -> cluster.config(topic)));
      TopicFormats formats = TopicFormats.of(topic, later);
      return TableRules.ofCatalog(
          TableLayout.of(
              TopicShape.UNSEEN, options.layoutOptions(upsert).in(formats.key(), formats.value())),
          false);
    }
  }
}
