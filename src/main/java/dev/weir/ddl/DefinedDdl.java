package dev.weir.ddl;

import dev.weir.connector.kafka.DatabaseVariant;
import dev.weir.connector.kafka.TopicOptions;
import dev.weir.sql.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.catalog.CatalogBaseTable;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.catalog.CatalogView;
import org.apache.flink.table.expressions.Expression;
import org.apache.flink.table.expressions.SqlCallExpression;
import org.apache.flink.table.types.AbstractDataType;
import org.apache.flink.table.types.DataType;

/** The DDL of a table or view whose definition is Flink's already. */
final class DefinedDdl {
  private static final Pattern QUOTED_OR_LONGEST =
      Pattern.compile("`[^`]*`|'[^']*'|(VARCHAR|VARBINARY)\\(2147483647\\)");

  private DefinedDdl() {}

  static String write(String name, CatalogBaseTable table, Map<String, String> options) {
    if (table instanceof CatalogView view) {
      return "CREATE VIEW "
          + Quoting.name(name)
          + " AS\n"
          + DatabaseVariant.hideIn(view.getExpandedQuery())
          + ";\n";
    }
    Schema schema = table.getUnresolvedSchema();
    List<String> elements = new ArrayList<>();
    schema.getColumns().forEach(column -> elements.add(element(column.getName(), column)));
    schema
        .getWatermarkSpecs()
        .forEach(
            watermark ->
                elements.add(
                    "WATERMARK FOR %s AS %s"
                        .formatted(
                            Quoting.name(watermark.getColumnName()),
                            sqlOf(watermark.getWatermarkExpression()))));
    schema
        .getPrimaryKey()
        .ifPresent(key -> elements.add(CreateTable.primaryKey(key.getColumnNames())));
    List<String> partitions =
        table instanceof CatalogTable plain ? plain.getPartitionKeys() : List.of();
    String remark =
        TopicOptions.recognises(table.getOptions())
            ? "-- This copy of a topic runs only in Weir. For plain Flink, export the topic.\n"
            : "";
    return remark
        + CreateTable.write(
            name,
            elements,
            Objects.requireNonNullElse(table.getComment(), ""),
            partitions,
            new TreeMap<>(options));
  }

  static String element(String name, Schema.UnresolvedColumn column) {
    String definition;
    if (column instanceof Schema.UnresolvedComputedColumn computed) {
      definition = "AS " + sqlOf(computed.getExpression());
    } else if (column instanceof Schema.UnresolvedMetadataColumn metadata) {
      String key = metadata.getMetadataKey();
      definition =
          sqlOf(metadata.getDataType())
              + " METADATA"
              + (key == null ? "" : " FROM " + Quoting.literal(key))
              + (metadata.isVirtual() ? " VIRTUAL" : "");
    } else {
      definition = sqlOf(((Schema.UnresolvedPhysicalColumn) column).getDataType());
    }
    return Quoting.name(name)
        + " "
        + definition
        + column.getComment().map(text -> " COMMENT " + Quoting.literal(text)).orElse("");
  }

  /** Flink prints a type that it has not yet resolved as its SQL in square brackets. */
  static String sqlOf(AbstractDataType<?> type) {
    return type instanceof DataType resolved
        ? withShortNames(resolved.getLogicalType().asSerializableString())
        : type.toString().replaceAll("^\\[|]$", "");
  }

  private static String withShortNames(String type) {
    return QUOTED_OR_LONGEST
        .matcher(type)
        .replaceAll(
            found ->
                found.group(1) == null
                    ? "$0"
                    : found.group(1).equals("VARCHAR") ? "STRING" : "BYTES");
  }

  private static String sqlOf(Expression expression) {
    return expression instanceof SqlCallExpression call
        ? call.getSqlExpression()
        : expression.asSummaryString();
  }
}
