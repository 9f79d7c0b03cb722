package dev.weir.engine;

import dev.weir.connector.kafka.TopicTableSource;
import dev.weir.connector.odps.OdpsTableSource;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelHomogeneousShuttle;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.planner.plan.abilities.source.PartitionPushDownSpec;
import org.apache.flink.table.planner.plan.abilities.source.ProjectPushDownSpec;
import org.apache.flink.table.planner.plan.abilities.source.SourceAbilityContext;
import org.apache.flink.table.planner.plan.abilities.source.SourceAbilitySpec;
import org.apache.flink.table.planner.plan.schema.TableSourceTable;
import org.apache.flink.types.RowKind;

/**
 * Where a query needs no column of a topic, as in COUNT(*), Flink reads the first one anyway. That
 * takes time, and a value that does not fit it would stop the query; this reads the offset instead.
 * Of a MaxCompute table, whose downloads are charged, it reads no column at all.
 */
final class BareScans extends RelHomogeneousShuttle {
  static RelNode apply(RelNode plan) {
    return plan.accept(new BareScans());
  }

  @Override
  public RelNode visit(RelNode original) {
    RelNode node = super.visit(original);
    boolean needsNoColumn =
        (node instanceof LogicalProject project
                && RelOptUtil.InputFinder.bits(project.getProjects(), null).isEmpty())
            || (node instanceof LogicalAggregate aggregate
                && RelOptUtil.getAllFields(aggregate).isEmpty());
    if (needsNoColumn
        && node.getInput(0) instanceof LogicalTableScan scan
        && scan.getTable() instanceof TableSourceTable table
        && Stream.of(table.abilitySpecs()).allMatch(PartitionPushDownSpec.class::isInstance)) {
      int offset = scan.getRowType().getFieldNames().indexOf("offset");
      if (table.tableSource() instanceof TopicTableSource topic
          && topic.getChangelogMode().containsOnly(RowKind.INSERT)
          && offset >= 0) {
        return node.copy(node.getTraitSet(), List.of(only(List.of(offset), scan, table)));
      } else if (table.tableSource() instanceof OdpsTableSource) {
        return node.copy(node.getTraitSet(), List.of(only(List.of(), scan, table)));
      }
    }
    return node;
  }

  private static RelNode only(
      List<Integer> columns, LogicalTableScan scan, TableSourceTable table) {
    RelDataType type =
        scan.getCluster()
            .getTypeFactory()
            .createStructType(columns.stream().map(scan.getRowType().getFieldList()::get).toList());
    var projection =
        new ProjectPushDownSpec(
            columns.stream().map(index -> new int[] {index}).toArray(int[][]::new),
            FlinkTypeFactory.toLogicalRowType(type));
    DynamicTableSource source = table.tableSource().copy();
    projection.apply(source, SourceAbilityContext.from(scan));
    return LogicalTableScan.create(
        scan.getCluster(),
        table.copy(source, type, new SourceAbilitySpec[] {projection}),
        scan.getHints());
  }
}
