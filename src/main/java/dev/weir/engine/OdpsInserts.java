package dev.weir.engine;

import dev.weir.connection.Connection;
import dev.weir.connection.Secrets;
import dev.weir.connector.odps.OdpsCatalog;
import dev.weir.connector.odps.OdpsOptions;
import dev.weir.connector.odps.OdpsTable;
import dev.weir.problem.ProblemException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.catalog.ContextResolvedTable;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.operations.CreateTableASOperation;
import org.apache.flink.table.operations.ModifyOperation;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.ReplaceTableAsOperation;
import org.apache.flink.table.operations.SinkModifyOperation;
import org.apache.flink.table.operations.StatementSetOperation;
import org.apache.flink.table.operations.ddl.CreateTableOperation;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LocalZonedTimestampType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.TimestampType;
import org.apache.flink.table.types.logical.VarCharType;

/** What a write to MaxCompute needs before Flink plans it. */
record OdpsInserts(Planner planner, Secrets secrets) {
  /** Returns the operation to run in this one's place. */
  Operation prepare(Operation operation) {
    if (operation instanceof StatementSetOperation set) {
      return new StatementSetOperation(
          set.getOperations().stream().map(each -> (ModifyOperation) prepare(each)).toList());
    } else if (operation instanceof CreateTableASOperation create) {
      refuseCopyInto(create.getCreateTableOperation());
    } else if (operation instanceof ReplaceTableAsOperation replace) {
      refuseCopyInto(replace.getCreateTableOperation());
    } else if (operation.getClass() == SinkModifyOperation.class) {
      return keepingValues((SinkModifyOperation) operation);
    }
    return operation;
  }

  private void refuseCopyInto(CreateTableOperation create) {
    boolean odps =
        planner
            .catalogs()
            .getCatalogDescriptor(create.getTableIdentifier().getCatalogName())
            .filter(
                catalog ->
                    OdpsOptions.TYPE.equalsIgnoreCase(
                        catalog.getConfiguration().getString(Connection.TYPE, "")))
            .isPresent();
    if (odps) {
      throw new ProblemException(OdpsCatalog.NO_COPIES);
    }
  }

  /** Gives the target's columns the types that Flink's implicit casts leave values whole in. */
  private Operation keepingValues(SinkModifyOperation insert) {
    ContextResolvedTable target = insert.getContextResolvedTable();
    Map<String, String> options = target.getResolvedTable().getOptions();
    if (!OdpsOptions.TYPE.equals(options.get(FactoryUtil.CONNECTOR.key()))) {
      return insert;
    }
    Supplier<OdpsTable> table = () -> new OdpsTable(secrets.resolve(options));
    Iterator<DataType> given =
        insert.getChild().getResolvedSchema().getColumnDataTypes().iterator();
    List<Column> columns = new ArrayList<>();
    for (Column column : target.getResolvedSchema().getColumns()) {
      columns.add(
          column.isPhysical() && given.hasNext()
              ? column.copy(DataTypes.of(holding(given.next().getLogicalType(), column, table)))
              : column);
    }
    return new SinkModifyOperation(
        target.copy(ResolvedSchema.of(columns)),
        insert.getChild(),
        insert.getStaticPartitions(),
        insert.getTargetColumns(),
        insert.isOverwrite(),
        insert.getDynamicOptions());
  }

  /**
   * Flink would cut long text and turn a large number into NULL, where the sink refuses both. And
   * it would move an instant, by casting it in the session's zone while the sink reads the
   * project's.
   */
  private static LogicalType holding(LogicalType given, Column column, Supplier<OdpsTable> table) {
    LogicalType declared = column.getDataType().getLogicalType();
    if (declared.is(LogicalTypeFamily.CHARACTER_STRING)) {
      return VarCharType.STRING_TYPE.copy(declared.isNullable());
    } else if (declared instanceof DecimalType decimal) {
      return new DecimalType(declared.isNullable(), DecimalType.MAX_PRECISION, decimal.getScale());
    } else if (given instanceof LocalZonedTimestampType
        && declared instanceof TimestampType time
        && table.get().isInstant(column.getName())) {
      return new LocalZonedTimestampType(declared.isNullable(), time.getPrecision());
    }
    return declared;
  }
}
