package dev.weir.connector.odps;

import dev.weir.connector.odps.type.OdpsTypes;
import dev.weir.problem.Notices;
import dev.weir.problem.ProblemException;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.table.api.config.TableConfigOptions;
import org.apache.flink.table.catalog.Catalog;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.factories.CatalogFactory;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.types.logical.RowType;

/** Gives any Flink program {@code 'type' = 'odps'} and {@code 'connector' = 'odps'}. */
public final class OdpsFactory
    implements CatalogFactory, DynamicTableSourceFactory, DynamicTableSinkFactory {
  @Override
  public String factoryIdentifier() {
    return OdpsOptions.TYPE;
  }

  @Override
  public Set<ConfigOption<?>> requiredOptions() {
    return Set.of(OdpsOptions.ENDPOINT, OdpsOptions.ACCESS_ID, OdpsOptions.ACCESS_KEY);
  }

  @Override
  public Set<ConfigOption<?>> optionalOptions() {
    Set<ConfigOption<?>> options = new HashSet<>(OdpsOptions.OF_CATALOG);
    options.addAll(OdpsOptions.OF_TABLE);
    options.removeAll(requiredOptions());
    return options;
  }

  @Override
  public Catalog createCatalog(CatalogFactory.Context context) {
    return new OdpsCatalog(context.getName(), context.getOptions(), UnaryOperator.identity());
  }

  @Override
  public DynamicTableSource createDynamicTableSource(DynamicTableFactory.Context context) {
    String zone = context.getConfiguration().get(TableConfigOptions.LOCAL_TIME_ZONE);
    return OdpsTableSource.of(
        table(context),
        columns(context),
        zone.equals(TableConfigOptions.LOCAL_TIME_ZONE.defaultValue())
            ? ZoneId.systemDefault()
            : ZoneId.of(zone));
  }

  @Override
  public DynamicTableSink createDynamicTableSink(DynamicTableFactory.Context context) {
    return new OdpsTableSink(
        table(context),
        columns(context),
        context
            .getConfiguration()
            .getOptional(CheckpointingOptions.CHECKPOINTING_INTERVAL)
            .isPresent());
  }

  private static OdpsTable table(DynamicTableFactory.Context context) {
    OdpsTable table = new OdpsTable(context.getCatalogTable().getOptions());
    if (table.options().get(OdpsOptions.ARROW)) {
      Notices.post("Option 'useArrow' is not used: Weir moves the same rows through Table Tunnel.");
    }
    for (String key : context.getCatalogTable().getPartitionKeys()) {
      if (!table.info().partitionKeys().contains(OdpsTypes.lowerCase(key))) {
        throw new ProblemException(
            "Table %s is not partitioned by `%s` in MaxCompute."
                .formatted(table.info().ref(), key));
      }
    }
    return table;
  }

  private static RowType columns(DynamicTableFactory.Context context) {
    return (RowType) context.getPhysicalRowDataType().getLogicalType();
  }
}
