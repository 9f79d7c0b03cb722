package dev.weir.planner;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Lets {@code key_col = 'user-7'} work after one binary key has made the column BYTES. Where Flink
 * refuses such a comparison, the text is taken as its UTF-8 bytes and the statement is tried again.
 */
public final class TextAsBytes {
  private static final Pattern MISMATCH =
      Pattern.compile("Cannot apply '(=|<>|!=)'.*BINARY|operator must have compatible types");
  private static final Set<SqlKind> COMPARISONS =
      Set.of(SqlKind.EQUALS, SqlKind.NOT_EQUALS, SqlKind.IN, SqlKind.NOT_IN);

  private final List<SqlParserPos> refused = new ArrayList<>();

  /** Returns whether the failure is such a refusal, at a place not tried yet. */
  public boolean learnFrom(Throwable failure) {
    var context = ExceptionUtils.throwableOfType(failure, CalciteContextException.class);
    if (context == null || !MISMATCH.matcher(String.valueOf(context.getMessage())).find()) {
      return false;
    }
    SqlParserPos start = new SqlParserPos(context.getPosLine(), context.getPosColumn());
    return !refused.contains(start) && refused.add(start);
  }

  public void rewrite(@Nullable SqlNode node) {
    if (node instanceof SqlNodeList list) {
      list.forEach(this::rewrite);
    } else if (node instanceof SqlCall call && !refused.isEmpty()) {
      call.getOperandList().forEach(this::rewrite);
      if (call.isA(COMPARISONS) && refused.stream().anyMatch(call.getParserPosition()::startsAt)) {
        for (int i = 0; i < call.operandCount(); i++) {
          call.setOperand(i, asBytes(call.operand(i)));
        }
      }
    }
  }

  private static SqlNode asBytes(SqlNode node) {
    if (node instanceof SqlNodeList list) {
      return new SqlNodeList(
          list.stream().map(TextAsBytes::asBytes).toList(), list.getParserPosition());
    }
    return node instanceof SqlCharStringLiteral text
        ? SqlLiteral.createBinaryString(
            text.getValueAs(String.class).getBytes(StandardCharsets.UTF_8),
            text.getParserPosition())
        : node;
  }
}
