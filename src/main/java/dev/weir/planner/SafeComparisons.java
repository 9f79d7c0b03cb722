package dev.weir.planner;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Set;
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
 * Respells the comparisons that Flink gets wrong once it has merged several into one search: it
 * forgets the time zone of a TIMESTAMP compared with an instant, rounds a number to a DECIMAL's
 * scale, and looks bytes up by identity, so that none ever match.
 */
public final class SafeComparisons extends RexShuttle {
  private static final Set<SqlKind> MERGED =
      Set.of(
          SqlKind.EQUALS,
          SqlKind.NOT_EQUALS,
          SqlKind.LESS_THAN,
          SqlKind.LESS_THAN_OR_EQUAL,
          SqlKind.GREATER_THAN,
          SqlKind.GREATER_THAN_OR_EQUAL);

  private final RexBuilder rex;

  private SafeComparisons(RexBuilder rex) {
    this.rex = rex;
  }

  static RexNode apply(RexBuilder rex, RexNode expression) {
    return expression.accept(new SafeComparisons(rex));
  }

  public static RelNode apply(RelNode plan) {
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
    if (!call.isA(MERGED)) {
      return call;
    }
    QuotedValues quoted = new QuotedValues(rex);
    RexNode left = quoted.beside(call.getOperands().get(1), call.getOperands().get(0));
    RexNode right = quoted.beside(call.getOperands().get(0), call.getOperands().get(1));
    if (isFinerThan(left, right)) {
      return snapped(call, left, (RexLiteral) right);
    } else if (isFinerThan(right, left)) {
      return snapped(
          (RexCall) Objects.requireNonNull(RexUtil.invert(rex, call)), right, (RexLiteral) left);
    }
    boolean bytes = call.isA(SqlKind.BINARY_EQUALITY) && (isBytes(left) || isBytes(right));
    List<RexNode> operands =
        bytes
            ? List.of(asLatin1(left), asLatin1(right))
            : List.of(asInstantBeside(right, left), asInstantBeside(left, right));
    return operands.equals(call.getOperands()) ? call : call.clone(call.getType(), operands);
  }

  /** Whether the node is a number with more decimal places than the DECIMAL can have. */
  private static boolean isFinerThan(RexNode decimal, RexNode node) {
    return SqlTypeUtil.isDecimal(decimal.getType())
        && node instanceof RexLiteral literal
        && SqlTypeUtil.isDecimal(literal.getType())
        && literal.getValue() instanceof BigDecimal number
        && number.stripTrailingZeros().scale() > decimal.getType().getScale();
  }

  /** The same test against the nearest value below that the DECIMAL can have. */
  private RexNode snapped(RexCall test, RexNode decimal, RexLiteral literal) {
    BigDecimal number = Objects.requireNonNull(literal.getValueAs(BigDecimal.class));
    RexNode below =
        rex.makeExactLiteral(number.setScale(decimal.getType().getScale(), RoundingMode.FLOOR));
    return switch (test.getKind()) {
      case EQUALS -> rex.makeCall(FlinkSqlOperatorTable.NOT_EQUALS, decimal, decimal);
      case NOT_EQUALS -> rex.makeCall(FlinkSqlOperatorTable.EQUALS, decimal, decimal);
      case LESS_THAN, LESS_THAN_OR_EQUAL ->
          rex.makeCall(FlinkSqlOperatorTable.LESS_THAN_OR_EQUAL, decimal, below);
      default -> rex.makeCall(FlinkSqlOperatorTable.GREATER_THAN, decimal, below);
    };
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
