package dev.weir.connector.kafka;

import dev.weir.connector.kafka.sink.MessageField;
import dev.weir.connector.kafka.sink.TopicSink;
import dev.weir.connector.kafka.sink.WritePlan;
import dev.weir.schema.Trait;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntFunction;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.catalog.DefaultCatalogTable;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.utils.TypeConversions;
import org.apache.kafka.clients.CommonClientConfigs;

/** A topic as one INSERT sees it: a table with exactly the columns of its query. */
public final class TopicInsert extends DefaultCatalogTable {
  private final TopicSink sink;
  private final List<String> tables;

  /**
   * What an INSERT offers.
   *
   * @param listed the statement's column list; empty if it has none
   * @param nulls the places of columns that are a bare NULL, whose type means nothing
   * @param habits by place, what a column held in the topic it was read from, since only that topic
   *     knows whether its text stands for JSON
   */
  public record Query(
      List<String> listed, RowType row, Set<Integer> nulls, IntFunction<Set<Trait>> habits) {}

  TopicInsert(WritePlan plan, List<String> names, List<String> tables) {
    super(
        schemaOf(plan, names),
        null,
        List.of(),
        Map.of(
            TopicOptions.CONNECTOR.key(), TopicOptions.APPEND_CONNECTOR,
            TopicOptions.TOPIC.key(), plan.topic().name(),
            KafkaCatalogOptions.BOOTSTRAP_SERVERS.key(),
                plan.client().getOrDefault(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, "")));
    this.sink = new TopicSink(plan, UUID.randomUUID());
    this.tables = tables;
  }

  private static Schema schemaOf(WritePlan plan, List<String> names) {
    List<MessageField> keys =
        plan.fields().stream().filter(field -> field.origin().isKey()).toList();
    // Where keys come both whole and as fields, each row has a NULL in one of them.
    List<String> primaryKey =
        plan.upsert() && keys.stream().map(MessageField::origin).distinct().count() == 1
            ? keys.stream().map(field -> names.get(field.position())).toList()
            : List.of();
    Schema.Builder schema = Schema.newBuilder();
    for (int at = 0; at < names.size(); at++) {
      LogicalType type = plan.types().get(at).copy(!primaryKey.contains(names.get(at)));
      schema.column(names.get(at), TypeConversions.fromLogicalToDataType(type));
    }
    return (primaryKey.isEmpty() ? schema : schema.primaryKey(primaryKey)).build();
  }

  public TopicSink sink() {
    return sink;
  }

  /** In SQL, the table that the statement named, then the catalog's table if that is a copy. */
  public List<String> tables() {
    return tables;
  }
}
