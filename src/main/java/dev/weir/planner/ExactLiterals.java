package dev.weir.planner;

import dev.weir.problem.ProblemException;
import java.math.BigDecimal;
import java.util.List;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.flink.table.types.logical.DecimalType;
import org.jspecify.annotations.Nullable;

/**
 * Changes a parse tree where Flink would alter or refuse a literal: it casts the items of an IN
 * list to the column's type, has no literals beyond 64 bits, and wraps a LIMIT at 32.
 */
public final class ExactLiterals {
  /** Flink keeps the rows of a sorted LIMIT on the heap, and makes room for all at the start. */
  private static final int MAX_SORTED_LIMIT = 10_000_000;

  private ExactLiterals() {}

  public static void rewrite(@Nullable SqlNode node) {
    if (node instanceof SqlOrderBy clause) {
      checkLimit(clause);
    } else if (node instanceof SqlBasicCall call) {
      expandList(call);
      for (int i = 0; i < call.operandCount(); i++) {
        if (call.operand(i) instanceof SqlNumericLiteral number && isTooLong(number)) {
          call.setOperand(i, asDecimal(number));
        }
      }
    }
    if (node instanceof SqlCall call) {
      call.getOperandList().forEach(ExactLiterals::rewrite);
    } else if (node instanceof SqlNodeList list) {
      list.forEach(ExactLiterals::rewrite);
    }
  }

  private static void checkLimit(SqlOrderBy clause) {
    if (clause.offset != null && clause.fetch == null) {
      throw new ProblemException("OFFSET needs a LIMIT before it.");
    }
    double rows = count(clause.offset) + count(clause.fetch);
    boolean sorted = !clause.orderList.isEmpty();
    int most = sorted ? MAX_SORTED_LIMIT : Integer.MAX_VALUE;
    if (rows > most) {
      throw new ProblemException(
          "A LIMIT%s reaches to row %,d at most. Leave it out to get every row."
              .formatted(sorted ? " after ORDER BY" : "", most));
    }
  }

  private static double count(@Nullable SqlNode node) {
    return node instanceof SqlNumericLiteral number
        ? number.getValueAs(BigDecimal.class).doubleValue()
        : 0;
  }

  /** Turns {@code x IN (1, 2.5)} into {@code x = 1 OR x = 2.5}. */
  @SuppressWarnings("deprecation") // Not every parent lets a child be replaced.
  private static void expandList(SqlBasicCall call) {
    if ((call.getKind() == SqlKind.IN || call.getKind() == SqlKind.NOT_IN)
        && call.operand(1) instanceof SqlNodeList items
        && items.stream().noneMatch(item -> item.getKind() == SqlKind.ROW)
        && !items.stream().allMatch(SqlCharStringLiteral.class::isInstance)) {
      SqlCall expanded = comparisons(call.operand(0), items, call.getKind() == SqlKind.IN);
      call.setOperator(expanded.getOperator());
      call.setOperand(0, expanded.operand(0));
      call.setOperand(1, expanded.operand(1));
    }
  }

  /** A balanced tree, so that a long list is not a deep one. */
  private static SqlCall comparisons(SqlNode value, List<SqlNode> items, boolean any) {
    SqlParserPos position = value.getParserPosition();
    if (items.size() == 1) {
      SqlOperator test = any ? SqlStdOperatorTable.EQUALS : SqlStdOperatorTable.NOT_EQUALS;
      return test.createCall(position, SqlNode.clone(value), items.get(0));
    }
    int half = items.size() / 2;
    return (any ? SqlStdOperatorTable.OR : SqlStdOperatorTable.AND)
        .createCall(
            position,
            comparisons(value, items.subList(0, half), any),
            comparisons(value, items.subList(half, items.size()), any));
  }

  private static boolean isTooLong(SqlNumericLiteral number) {
    BigDecimal value = number.getValueAs(BigDecimal.class);
    return number.isExact()
        && value.unscaledValue().bitLength() >= Long.SIZE
        && Math.max(value.precision(), value.scale()) <= DecimalType.MAX_PRECISION;
  }

  private static SqlNode asDecimal(SqlNumericLiteral number) {
    BigDecimal value = number.getValueAs(BigDecimal.class);
    SqlParserPos position = number.getParserPosition();
    int precision = Math.max(value.precision(), value.scale());
    return SqlStdOperatorTable.CAST.createCall(
        position,
        SqlLiteral.createCharString(value.toPlainString(), position),
        new SqlDataTypeSpec(
            new SqlBasicTypeNameSpec(SqlTypeName.DECIMAL, precision, value.scale(), position),
            position));
  }
}
