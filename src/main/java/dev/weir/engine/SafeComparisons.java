package dev.weir.engine;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.RelHomogeneousShuttle;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.flink.table.planner.functions.sql.FlinkSqlOperatorTable;

/**
 * Respells two kinds of comparison that Flink gets wrong once it has merged several into one
 * search: it forgets the time zone of a TIMESTAMP compared with an instant, and it looks bytes up
 * by identity, so that none ever match.
 */
final class SafeComparisons extends RexShuttle {
  private final RexBuilder rex;

  private SafeComparisons(RexBuilder rex) {
    this.rex = rex;
  }

  static RelNode apply(RelNode plan) {
    SafeComparisons comparisons = new SafeComparisons(plan.getCluster().getRexBuilder());
    return plan.accept(
        new RelHomogeneousShuttle() {
          @Override
          public RelNode visit(RelNode node) {
            return super.visit(node).accept(comparisons);
          }
        });
  }

  @Override
  public RexNode visitSubQuery(RexSubQuery subQuery) {
    RelNode inner = apply(subQuery.rel);
    return super.visitSubQuery(inner == subQuery.rel ? subQuery : subQuery.clone(inner));
  }

  @Override
  public RexNode visitCall(RexCall original) {
    RexCall call = (RexCall) super.visitCall(original);
    if (!call.isA(SqlKind.BINARY_COMPARISON)) {
      return call;
    }
    RexNode left = call.getOperands().get(0);
    RexNode right = call.getOperands().get(1);
    boolean bytes = call.isA(SqlKind.BINARY_EQUALITY) && (isBytes(left) || isBytes(right));
    List<RexNode> operands =
        bytes
            ? List.of(asLatin1(left), asLatin1(right))
            : List.of(asInstantBeside(right, left), asInstantBeside(left, right));
    return operands.equals(call.getOperands()) ? call : call.clone(call.getType(), operands);
  }

  private static boolean isBytes(RexNode node) {
    return RexUtil.removeCast(node) instanceof RexLiteral literal
        && SqlTypeUtil.isBinary(literal.getType())
        && SqlTypeUtil.isBinary(node.getType())
        && !literal.isNull();
  }

  /** ISO-8859-1 gives every byte a character of its own, so equality is kept. */
  private RexNode asLatin1(RexNode node) {
    if (isBytes(node)) {
      byte[] bytes =
          Objects.requireNonNull(((RexLiteral) RexUtil.removeCast(node)).getValueAs(byte[].class));
      RelDataType text = rex.getTypeFactory().createSqlType(SqlTypeName.VARCHAR, Integer.MAX_VALUE);
      return rex.makeLiteral(new String(bytes, StandardCharsets.ISO_8859_1), text, true);
    }
    return rex.makeCall(FlinkSqlOperatorTable.DECODE, node, rex.makeLiteral("ISO-8859-1"));
  }

  private RexNode asInstantBeside(RexNode other, RexNode node) {
    RelDataType type = node.getType();
    if (other.getType().getSqlTypeName() != SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE
        || type.getSqlTypeName() != SqlTypeName.TIMESTAMP
        || !RexUtil.isConstant(node)) {
      return node;
    }
    RelDataType instant =
        rex.getTypeFactory()
            .createSqlType(SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE, type.getPrecision());
    return rex.makeAbstractCast(
        rex.getTypeFactory().createTypeWithNullability(instant, type.isNullable()), node);
  }
}
