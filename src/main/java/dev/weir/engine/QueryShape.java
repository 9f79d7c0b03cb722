package dev.weir.engine;

import dev.weir.connector.kafka.TopicTableSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.metadata.RelColumnOrigin;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.flink.table.operations.QueryOperation;
import org.apache.flink.table.planner.operations.PlannerQueryOperation;
import org.apache.flink.table.planner.plan.schema.TableSourceTable;

/** Answers questions about a query from its logical plan. */
final class QueryShape {
  /** These mean the same whether their operand is a number or that number's text. */
  private static final Set<String> INDIFFERENT = Set.of("IS NULL", "IS NOT NULL", "TRY_CAST", "AS");

  private final String topic;
  private final String column;
  private boolean found;

  private QueryShape(String topic, String column) {
    this.topic = topic;
    this.column = column;
  }

  /** The LIMIT that the whole query ends in, if any. */
  static long limit(QueryOperation query) {
    RelNode top = ((PlannerQueryOperation) query).getCalciteTree();
    while (top instanceof Project project && !project.containsOver()) {
      top = project.getInput();
    }
    return top instanceof Sort sort && sort.fetch instanceof RexLiteral rows
        ? ((Number) Objects.requireNonNull(rows.getValue())).longValue()
        : Long.MAX_VALUE;
  }

  /** Whether the query compares, sorts, aggregates or computes with a topic's column. */
  static boolean dependsOnType(QueryOperation query, String topic, String column) {
    QueryShape search = new QueryShape(topic, column);
    search.visit(((PlannerQueryOperation) query).getCalciteTree());
    return search.found;
  }

  private void visit(RelNode node) {
    if (node instanceof Sort sort) {
      sort.getCollation().getKeys().forEach(key -> check(node, key));
    } else if (node instanceof Aggregate aggregate) {
      aggregate.getGroupSet().forEach(key -> check(node, key));
      for (AggregateCall call : aggregate.getAggCallList()) {
        if (call.isDistinct() || call.getAggregation().getKind() != SqlKind.COUNT) {
          call.getArgList().forEach(argument -> check(node, argument));
        }
      }
    } else if (node instanceof SetOp set && !(set instanceof Union && set.all)) {
      int width = set.getInputs().size() * set.getRowType().getFieldCount();
      IntStream.range(0, width).forEach(index -> check(node, index));
    }
    RelNode unusedSame = node.accept(new Operands(node));
    node.getInputs().forEach(this::visit);
  }

  /** Checks every input column that is an operand in the node's expressions. */
  private final class Operands extends RexShuttle {
    private final RelNode node;
    private final List<RexCall> enclosing = new ArrayList<>();

    Operands(RelNode node) {
      this.node = node;
    }

    @Override
    public RexNode visitCall(RexCall call) {
      return within(call, () -> super.visitCall(call));
    }

    @Override
    public RexNode visitOver(RexOver over) {
      return within(over, () -> super.visitOver(over));
    }

    @Override
    public RexNode visitSubQuery(RexSubQuery subQuery) {
      visit(subQuery.rel);
      if (subQuery.getKind() != SqlKind.EXISTS) {
        IntStream.range(0, subQuery.rel.getRowType().getFieldCount())
            .forEach(index -> checkOutput(subQuery.rel, index));
      }
      return within(subQuery, () -> super.visitSubQuery(subQuery));
    }

    @Override
    public RexNode visitFieldAccess(RexFieldAccess access) {
      found |=
          access.getReferenceExpr() instanceof RexCorrelVariable
              && access.getField().getName().equals(column);
      return super.visitFieldAccess(access);
    }

    @Override
    public RexNode visitInputRef(RexInputRef reference) {
      if (!enclosing.isEmpty()
          && !INDIFFERENT.contains(enclosing.get(enclosing.size() - 1).getOperator().getName())) {
        check(node, reference.getIndex());
      }
      return reference;
    }

    private RexNode within(RexCall call, Supplier<RexNode> operands) {
      enclosing.add(call);
      RexNode unusedSame = operands.get();
      enclosing.remove(enclosing.size() - 1);
      return call;
    }
  }

  /** The index runs through the node's inputs, one after the other. */
  private void check(RelNode node, int index) {
    int local = index;
    for (RelNode input : node.getInputs()) {
      if (local < input.getRowType().getFieldCount()) {
        checkOutput(input, local);
        return;
      }
      local -= input.getRowType().getFieldCount();
    }
  }

  /** Where Calcite cannot tell a value's origin, it might be the column. */
  private void checkOutput(RelNode node, int index) {
    Set<RelColumnOrigin> origins =
        node.getCluster().getMetadataQuery().getColumnOrigins(node, index);
    found |= origins == null || origins.stream().anyMatch(this::isTheColumn);
  }

  /** A derived value was judged where it was computed. */
  private boolean isTheColumn(RelColumnOrigin origin) {
    return origin.getOriginTable() instanceof TableSourceTable table
        && table.tableSource() instanceof TopicTableSource source
        && source.topic().info().name().equals(topic)
        && table.getRowType().getFieldNames().get(origin.getOriginColumnOrdinal()).equals(column)
        && (!origin.isDerived() || isNested(table, origin));
  }

  private static boolean isNested(TableSourceTable table, RelColumnOrigin origin) {
    return table
        .getRowType()
        .getFieldList()
        .get(origin.getOriginColumnOrdinal())
        .getType()
        .isStruct();
  }
}
