package dev.weir.engine;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;

/** Gives a type to each NULL that is a column of an INSERT's rows, which a query must have. */
final class BareNulls {
  private BareNulls() {}

  /** Changes the source in place. Returns the places of the columns that are NULL in every row. */
  static Set<Integer> type(SqlNode source) {
    Set<Integer> places = new HashSet<>();
    if (source instanceof SqlOrderBy ordered) {
      return type(ordered.query);
    } else if (source instanceof SqlWith with) {
      return type(with.body);
    } else if (source instanceof SqlSelect select) {
      SqlNodeList items = select.getSelectList();
      for (int at = 0; at < items.size(); at++) {
        SqlNode item = items.get(at);
        if (isNull(item)) {
          items.set(at, asText(item));
          places.add(at);
        } else if (item instanceof SqlCall as
            && as.getKind() == SqlKind.AS
            && isNull(as.operand(0))) {
          as.setOperand(0, asText(as.operand(0)));
          places.add(at);
        }
      }
      // After a star, an item's place in the list is not its column's.
      if (items.stream().anyMatch(item -> item instanceof SqlIdentifier name && name.isStar())) {
        places.clear();
      }
    } else if (source instanceof SqlCall values && values.getKind() == SqlKind.VALUES) {
      List<SqlCall> rows = values.getOperandList().stream().map(SqlCall.class::cast).toList();
      int width = rows.stream().mapToInt(SqlCall::operandCount).min().orElse(0);
      for (int at = 0; at < width; at++) {
        if (!typeColumn(rows, at)) {
          places.add(at);
        }
      }
    }
    return places;
  }

  /** A NULL takes the type of another row's value. Returns whether there is one. */
  private static boolean typeColumn(List<SqlCall> rows, int at) {
    Optional<SqlNode> sibling =
        rows.stream()
            .map(row -> row.<SqlNode>operand(at))
            .filter(node -> !isNull(node))
            .findFirst();
    for (SqlCall row : rows) {
      SqlNode item = row.operand(at);
      if (isNull(item)) {
        row.setOperand(
            at, sibling.map(other -> asTypeOf(other, item)).orElseGet(() -> asText(item)));
      }
    }
    return sibling.isPresent();
  }

  private static boolean isNull(SqlNode node) {
    return SqlUtil.isNullLiteral(node, false);
  }

  private static SqlNode asTypeOf(SqlNode other, SqlNode nothing) {
    SqlParserPos place = nothing.getParserPosition();
    return new SqlCase(
        place,
        null,
        SqlNodeList.of(SqlLiteral.createBoolean(false, place)),
        SqlNodeList.of(SqlNode.clone(other)),
        nothing);
  }

  private static SqlNode asText(SqlNode nothing) {
    SqlParserPos place = nothing.getParserPosition();
    return SqlStdOperatorTable.CAST.createCall(
        place,
        nothing,
        new SqlDataTypeSpec(
            new SqlBasicTypeNameSpec(SqlTypeName.VARCHAR, Integer.MAX_VALUE, place), place));
  }
}
