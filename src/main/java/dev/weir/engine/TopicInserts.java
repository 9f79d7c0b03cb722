package dev.weir.engine;

import dev.weir.connector.kafka.DatabaseVariant;
import dev.weir.connector.kafka.TopicInsert;
import dev.weir.connector.kafka.TopicOptions;
import dev.weir.connector.kafka.TopicTableFactory;
import dev.weir.connector.kafka.TopicTableSource;
import dev.weir.connector.kafka.client.TopicInfo;
import dev.weir.problem.ProblemException;
import dev.weir.schema.Trait;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.metadata.RelColumnOrigin;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.flink.sql.parser.dml.RichSqlInsert;
import org.apache.flink.table.catalog.CatalogManager;
import org.apache.flink.table.catalog.ContextResolvedTable;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.UnresolvedIdentifier;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.QueryOperation;
import org.apache.flink.table.operations.SinkModifyOperation;
import org.apache.flink.table.planner.operations.PlannerQueryOperation;
import org.apache.flink.table.planner.plan.schema.TableSourceTable;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.utils.DataTypeUtils;

/**
 * Converts an INSERT into a topic's table. Flink would cast each value to its column, which rounds,
 * and would want a value for every column, of which an empty topic has none.
 */
record TopicInserts(Planner planner, TopicTableFactory factory) {
  /** Nothing if the target is another kind of table. */
  Optional<Operation> convert(RichSqlInsert insert, Function<SqlNode, Operation> queries) {
    CatalogManager catalogs = planner.catalogs();
    SqlIdentifier name = (SqlIdentifier) insert.getTargetTableID();
    return catalogs
        .getTable(catalogs.qualifyIdentifier(UnresolvedIdentifier.of(name.names)))
        .filter(
            target ->
                target.getResolvedTable() instanceof ResolvedCatalogTable table
                    && TopicOptions.recognises(table.getOptions()))
        .map(target -> convert(insert, target, queries));
  }

  private Operation convert(
      RichSqlInsert insert, ContextResolvedTable target, Function<SqlNode, Operation> queries) {
    if (insert.isOverwrite() || !insert.getStaticPartitions().isEmpty()) {
      throw new ProblemException(
          "A topic can only be added to, so its INSERT has no OVERWRITE and no PARTITION clause.");
    }
    Set<Integer> nulls = BareNulls.type(insert.getSource());
    QueryOperation query = (QueryOperation) queries.apply(insert.getSource());
    RelNode plan = ((PlannerQueryOperation) query).getCalciteTree();
    SqlNodeList listed =
        Objects.requireNonNullElse(insert.getTargetColumnList(), SqlNodeList.EMPTY);
    RowType row =
        (RowType)
            DataTypeUtils.removeTimeAttribute(query.getResolvedSchema().toSourceRowDataType())
                .getLogicalType();
    TopicInsert table =
        factory.insert(
            DatabaseVariant.plainName(target.getIdentifier()),
            target.getResolvedTable(),
            hints(insert),
            new TopicInsert.Query(
                listed.stream()
                    .map(column -> String.join(".", ((SqlIdentifier) column).names))
                    .toList(),
                row,
                nulls,
                at -> habits(plan, at)),
            planner.tables().getConfig().getLocalTimeZone());
    refuseLoop(plan, table.sink().plan().topic());
    return new SinkModifyOperation(
        ContextResolvedTable.anonymous(
            target.getIdentifier().getObjectName(), planner.catalogs().resolveCatalogTable(table)),
        ResultSink.withoutEventTimes(query));
  }

  private static void refuseLoop(RelNode plan, TopicInfo target) {
    if (plan.getTable() instanceof TableSourceTable table
        && table.tableSource() instanceof TopicTableSource source
        && source.topic().info().equals(target)
        && !source.isBounded()) {
      throw new ProblemException(
          "Live, topic '%s' would feed itself without end.".formatted(target.name()));
    }
    plan.getInputs().forEach(input -> refuseLoop(input, target));
  }

  private static Map<String, String> hints(RichSqlInsert insert) {
    return TopicReferences.optionsIn(
        Objects.requireNonNullElse(insert.getTableHints(), SqlNodeList.EMPTY));
  }

  /** What a column held in the topics that it comes from unchanged. */
  private static Set<Trait> habits(RelNode plan, int at) {
    Set<Trait> habits = new HashSet<>();
    Set<RelColumnOrigin> origins = RelMetadataQuery.instance().getColumnOrigins(plan, at);
    for (RelColumnOrigin origin : Objects.requireNonNullElse(origins, Set.<RelColumnOrigin>of())) {
      if (!origin.isDerived()
          && origin.getOriginTable() instanceof TableSourceTable table
          && table.tableSource() instanceof TopicTableSource source) {
        source
            .layout()
            .column(table.getRowType().getFieldNames().get(origin.getOriginColumnOrdinal()))
            .ifPresent(column -> habits.addAll(source.layout().shapeOf(column).facts().traits()));
      }
    }
    return habits;
  }
}
