package dev.weir.connector.kafka;

import dev.weir.connector.kafka.source.HeaderColumn;
import dev.weir.schema.TableColumn;
import dev.weir.schema.TableLayout;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.catalog.DefaultCatalogTable;
import org.apache.flink.table.types.utils.TypeConversions;

/**
 * A topic as the catalog serves it. Its columns follow what is learned, unlike those of a table
 * that a user created.
 */
public final class TopicTable extends DefaultCatalogTable {
  private final Topic topic;
  private final TableLayout layout;

  TopicTable(Topic topic, TableLayout layout) {
    this(topic, layout, topic.options().describing(layout));
  }

  private TopicTable(Topic topic, TableLayout layout, Map<String, String> options) {
    super(
        schemaOf(layout, topic.options().get(TopicOptions.WITH_HEADERS)), null, List.of(), options);
    this.topic = topic;
    this.layout = layout;
  }

  private static Schema schemaOf(TableLayout layout, boolean withHeaders) {
    Schema.Builder schema = Schema.newBuilder();
    for (TableColumn column : layout.columns()) {
      schema.column(column.name(), TypeConversions.fromLogicalToDataType(column.type()));
    }
    if (withHeaders) {
      schema.columnByMetadata(
          HeaderColumn.nameIn(layout), HeaderColumn.TYPE, HeaderColumn.NAME, true);
    }
    if (layout.upsert()) {
      schema.primaryKeyNamed(
          "message_key", layout.keyColumns().stream().map(TableColumn::name).toList());
    }
    return schema.build();
  }

  public Topic topic() {
    return topic;
  }

  public TableLayout layout() {
    return layout;
  }

  @Override
  public CatalogTable copy() {
    return copy(getOptions());
  }

  @Override
  public CatalogTable copy(Map<String, String> options) {
    return new TopicTable(topic, layout, options);
  }
}
