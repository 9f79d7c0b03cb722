package dev.weir.connector.paimon;

import java.util.HashMap;
import java.util.Map;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.flink.DataCatalogTable;
import org.apache.paimon.flink.FlinkCatalog;
import org.apache.paimon.flink.FlinkConnectorOptions;
import org.apache.paimon.flink.FlinkTableFactory;
import org.apache.paimon.flink.source.DataTableSource;
import org.apache.paimon.table.DelegatedFileStoreTable;
import org.apache.paimon.table.FileStoreTable;

/** Paimon's sources, with defaults for one machine. A table's options and hints overrule them. */
final class LakeTableFactory extends FlinkTableFactory {
  private static final Map<String, String> DEFAULTS =
      Map.of(
          // It would ask for a task per split, and all tasks of a query must run at once.
          FlinkConnectorOptions.INFER_SCAN_PARALLELISM.key(), "false",
          CoreOptions.CONTINUOUS_DISCOVERY_INTERVAL.key(), "500 ms");

  LakeTableFactory(FlinkCatalog catalog) {
    super(catalog);
  }

  @Override
  public DynamicTableSource createDynamicTableSource(DynamicTableFactory.Context context) {
    if (!(context.getCatalogTable().getOrigin() instanceof DataCatalogTable)) {
      return super.createDynamicTableSource(context);
    }
    Map<String, String> options = new HashMap<>(DEFAULTS);
    options.putAll(
        DottedColumns.options(context.getCatalogTable().getResolvedSchema().getColumnNames()));
    options.putAll(context.getCatalogTable().getOptions());
    DynamicTableSource stock =
        super.createDynamicTableSource(
            new FactoryUtil.DefaultDynamicTableContext(
                context.getObjectIdentifier(),
                context.getCatalogTable().copy(options),
                context.getEnrichmentOptions(),
                context.getConfiguration(),
                context.getClassLoader(),
                context.isTemporary()));
    // Paimon knows its special kinds of table and source by their classes.
    return stock instanceof DataTableSource source
            && source.getClass() == DataTableSource.class
            && source.getTable() instanceof FileStoreTable table
            && !(table instanceof DelegatedFileStoreTable)
        ? new DataTableSource(
            context.getObjectIdentifier(), new PlannedTable(table), source.isUnbounded(), context)
        : stock;
  }
}
