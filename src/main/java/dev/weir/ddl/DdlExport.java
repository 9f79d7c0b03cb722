package dev.weir.ddl;

import dev.weir.connection.Catalogs;
import dev.weir.connector.kafka.DatabaseVariant;
import dev.weir.connector.kafka.TopicOptions;
import dev.weir.connector.kafka.TopicTable;
import dev.weir.problem.ProblemException;
import dev.weir.problem.Suggestions;
import dev.weir.sql.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.catalog.Catalog;
import org.apache.flink.table.catalog.CatalogBaseTable;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.catalog.CatalogView;
import org.apache.flink.table.catalog.ObjectPath;
import org.apache.flink.table.catalog.exceptions.DatabaseNotExistException;
import org.apache.flink.table.catalog.exceptions.TableNotExistException;
import org.apache.flink.table.expressions.Expression;
import org.apache.flink.table.expressions.SqlCallExpression;
import org.apache.flink.table.types.AbstractDataType;
import org.apache.flink.table.types.DataType;

/** Finds a table and writes its DDL for a target. Secrets become placeholders. */
public record DdlExport(Catalogs catalogs) {
  public String of(
      String catalog, String database, String name, DdlTarget target, boolean withView) {
    CatalogBaseTable table = find(catalogs.open(catalog), database, name);
    return switch (target) {
      case FLINK ->
          table instanceof TopicTable topic
              ? new StockKafkaDdl(topic).write(withView)
              : asDefined(name, table);
    };
  }

  private static CatalogBaseTable find(Catalog catalog, String database, String name) {
    try {
      try {
        return catalog.getTable(new ObjectPath(database, name));
      } catch (TableNotExistException e) {
        throw new ProblemException(
            "Table `%s` not found.%s"
                .formatted(name, Suggestions.didYouMean(name, catalog.listTables(database))),
            e);
      }
    } catch (DatabaseNotExistException e) {
      throw new ProblemException(
          "Database `%s` not found.%s"
              .formatted(database, Suggestions.didYouMean(database, catalog.listDatabases())),
          e);
    }
  }

  /** A table or view whose definition is Flink's already. */
  private static String asDefined(String name, CatalogBaseTable table) {
    if (table instanceof CatalogView view) {
      return "CREATE VIEW "
          + Quoting.name(name)
          + " AS\n"
          + DatabaseVariant.hideIn(view.getExpandedQuery())
          + ";\n";
    }
    Schema schema = table.getUnresolvedSchema();
    List<String> elements = new ArrayList<>();
    schema.getColumns().forEach(column -> elements.add(element(column)));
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
        + CreateTable.write(name, elements, partitions, new TreeMap<>(table.getOptions()));
  }

  private static String element(Schema.UnresolvedColumn column) {
    String name = Quoting.name(column.getName());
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
    return name
        + " "
        + definition
        + column.getComment().map(text -> " COMMENT " + Quoting.literal(text)).orElse("");
  }

  /** Flink prints a type that it has not yet resolved as its SQL in square brackets. */
  private static String sqlOf(AbstractDataType<?> type) {
    return type instanceof DataType resolved
        ? resolved.getLogicalType().asSerializableString()
        : type.toString().replaceAll("^\\[|]$", "");
  }

  private static String sqlOf(Expression expression) {
    return expression instanceof SqlCallExpression call
        ? call.getSqlExpression()
        : expression.asSummaryString();
  }
}
