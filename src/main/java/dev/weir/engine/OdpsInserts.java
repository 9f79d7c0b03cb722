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
    OdpsTable table = new OdpsTable(secrets.resolve(options));
    Iterator<DataType> given =
        insert.getChild().getResolvedSchema().getColumnDataTypes().iterator();
    List<Column> columns = new ArrayList<>();
    for (Column column : target.getResolvedSchema().getColumns()) {
      columns.add(
          column.isPhysical() && given.hasNext()
              ? column.copy(
                  DataTypes.of(
                      table.uncutType(
                          column.getName(),
                          column.getDataType().getLogicalType(),
                          given.next().getLogicalType())))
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
}
