package dev.weir.connector.odps;

import com.aliyun.odps.Column;
import dev.weir.connector.OptionCheck;
import dev.weir.connector.odps.client.OdpsDdl;
import dev.weir.connector.odps.client.OdpsDdl.NewColumn;
import dev.weir.connector.odps.client.TableInfo;
import dev.weir.connector.odps.client.TableRef;
import dev.weir.connector.odps.type.OdpsTypes;
import dev.weir.problem.ProblemException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.catalog.CatalogBaseTable;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.catalog.Column.PhysicalColumn;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.ResolvedSchema;

/** Turns MaxCompute's table definitions into Flink's, and back. */
final class TableDefinitions {
  private TableDefinitions() {}

  static CatalogTable toFlink(TableInfo table, Map<String, String> options) {
    Schema.Builder schema = Schema.newBuilder();
    for (Column column : table.allColumns()) {
      boolean nullable = column.isNullable() || table.partitionKeys().contains(column.getName());
      schema.column(
          column.getName(), DataTypes.of(OdpsTypes.toFlink(column.getTypeInfo()).copy(nullable)));
      if (StringUtils.isNotEmpty(column.getComment())) {
        schema.withComment(column.getComment());
      }
    }
    return CatalogTable.newBuilder()
        .schema(schema.build())
        .comment(table.comment())
        .partitionKeys(table.partitionKeys())
        .options(options)
        .build();
  }

  static String toDdl(TableRef name, CatalogBaseTable definition, boolean ifNotExists) {
    if (!(definition instanceof ResolvedCatalogTable table)) {
      throw new ProblemException(
          "A MaxCompute catalog keeps only tables. Make this TEMPORARY, or create it in another catalog.");
    }
    if (!OdpsOptions.isName(name.name())) {
      throw new ProblemException(
          "A MaxCompute table is named with up to 128 letters, digits and _, which `"
              + name.name()
              + "` is not.");
    }
    ResolvedSchema schema = table.getResolvedSchema();
    if (!schema.getWatermarkSpecs().isEmpty()
        || !schema.getColumns().stream().allMatch(PhysicalColumn.class::isInstance)) {
      throw new ProblemException(
          "MaxCompute keeps no watermarks, computed or metadata columns. Make this table TEMPORARY, or create it in another catalog.");
    }
    if (schema.getPrimaryKey().isPresent() || table.getDistribution().isPresent()) {
      throw new ProblemException(
          "A primary key or buckets would make this a table that Weir cannot read or write in MaxCompute. Leave them out.");
    }
    List<NewColumn> columns =
        schema.getColumns().stream()
            .map(
                column ->
                    new NewColumn(
                        column.getName(),
                        column.getDataType().getLogicalType(),
                        column.getComment().orElse(null)))
            .toList();
    int split = columns.size() - table.getPartitionKeys().size();
    if (!schema.getColumnNames().subList(split, columns.size()).equals(table.getPartitionKeys())) {
      throw new ProblemException(
          "In MaxCompute the partition keys are the last columns, in the order of PARTITIONED BY. Move them there.");
    }
    return OdpsDdl.createTable(
        name.namespace().table(OdpsTypes.lowerCase(name.name())).quoted(),
        ifNotExists,
        columns.subList(0, split),
        columns.subList(split, columns.size()),
        table.getComment(),
        lifecycle(table.getOptions()));
  }

  /**
   * What LIKE copies from another MaxCompute table is dropped. Any other option would be lost, and
   * is refused.
   */
  private static int lifecycle(Map<String, String> options) {
    Map<String, String> own = new TreeMap<>(options);
    if (own.remove(OdpsOptions.CONNECTOR.key(), OdpsOptions.TYPE)) {
      Stream.concat(OdpsOptions.SHARED.stream(), Stream.of(OdpsOptions.SCHEMA, OdpsOptions.TABLE))
          .map(ConfigOption::key)
          .forEach(own::remove);
    }
    for (String option : own.keySet()) {
      if (!option.equals(OdpsOptions.LIFECYCLE.key())) {
        throw new ProblemException(
            "MaxCompute cannot keep the option '"
                + option
                + "' with a table. Give it in an OPTIONS hint, or make the table TEMPORARY.");
      }
    }
    return OdpsOptions.atLeast(
        0,
        OptionCheck.check(own, List.of(OdpsOptions.LIFECYCLE), List.of()),
        OdpsOptions.LIFECYCLE);
  }
}
