package dev.weir.connector.kafka;

import static org.apache.flink.table.functions.BuiltInFunctionDefinitions.AND;
import static org.apache.flink.table.functions.BuiltInFunctionDefinitions.EQUALS;
import static org.apache.flink.table.functions.BuiltInFunctionDefinitions.GREATER_THAN;
import static org.apache.flink.table.functions.BuiltInFunctionDefinitions.GREATER_THAN_OR_EQUAL;
import static org.apache.flink.table.functions.BuiltInFunctionDefinitions.LESS_THAN;
import static org.apache.flink.table.functions.BuiltInFunctionDefinitions.LESS_THAN_OR_EQUAL;
import static org.apache.flink.table.functions.BuiltInFunctionDefinitions.OR;

import dev.weir.connector.kafka.source.MessageFilter;
import dev.weir.schema.TableColumn;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.flink.table.expressions.CallExpression;
import org.apache.flink.table.expressions.FieldReferenceExpression;
import org.apache.flink.table.expressions.ResolvedExpression;
import org.apache.flink.table.expressions.ValueLiteralExpression;
import org.apache.flink.table.functions.FunctionDefinition;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;

/** Finds what a WHERE clause says about partition, offset and timestamp. */
final class Predicates {
  private static final BigDecimal LOWEST = BigDecimal.valueOf(Long.MIN_VALUE + 1);
  private static final BigDecimal HIGHEST = BigDecimal.valueOf(Long.MAX_VALUE - 2);

  private Predicates() {}

  /** A filter that passes at least every message for which the predicate can hold. */
  static MessageFilter toFilter(ResolvedExpression predicate, List<TableColumn> columns) {
    if (!(predicate instanceof CallExpression call)) {
      return MessageFilter.ALL;
    }
    FunctionDefinition function = call.getFunctionDefinition();
    List<ResolvedExpression> operands = call.getResolvedChildren();
    if (function.equals(AND) || function.equals(OR)) {
      return operands.stream()
          .map(operand -> toFilter(operand, columns))
          .reduce(function.equals(AND) ? MessageFilter::and : MessageFilter::or)
          .orElse(MessageFilter.ALL);
    } else if (operands.size() != 2) {
      return MessageFilter.ALL;
    }
    return compare(function, operands.get(0), operands.get(1), false, columns)
        .or(() -> compare(function, operands.get(1), operands.get(0), true, columns))
        .orElse(MessageFilter.ALL);
  }

  private static Optional<MessageFilter> compare(
      FunctionDefinition function,
      ResolvedExpression left,
      ResolvedExpression right,
      boolean mirrored,
      List<TableColumn> columns) {
    if (!(left instanceof FieldReferenceExpression field
        && right instanceof ValueLiteralExpression literal)) {
      return Optional.empty();
    }
    return columns.stream()
        .filter(column -> column.name().equals(field.getName()))
        .map(TableColumn::origin)
        .filter(origin -> !origin.isKey() && !origin.isValue())
        .findFirst()
        .flatMap(
            origin ->
                number(literal, origin).map(value -> bounds(function, mirrored, origin, value)));
  }

  private static MessageFilter bounds(
      FunctionDefinition function, boolean mirrored, TableColumn.Origin origin, BigDecimal value) {
    BigDecimal clamped = value.max(LOWEST).min(HIGHEST);
    long floor = clamped.setScale(0, RoundingMode.FLOOR).longValueExact();
    long ceiling = clamped.setScale(0, RoundingMode.CEILING).longValueExact();
    if (function.equals(EQUALS)) {
      return MessageFilter.between(origin, ceiling, floor);
    } else if (function.equals(mirrored ? LESS_THAN : GREATER_THAN)) {
      return MessageFilter.between(origin, floor + 1, Long.MAX_VALUE);
    } else if (function.equals(mirrored ? LESS_THAN_OR_EQUAL : GREATER_THAN_OR_EQUAL)) {
      return MessageFilter.between(origin, ceiling, Long.MAX_VALUE);
    } else if (function.equals(mirrored ? GREATER_THAN : LESS_THAN)) {
      return MessageFilter.between(origin, Long.MIN_VALUE, ceiling - 1);
    } else if (function.equals(mirrored ? GREATER_THAN_OR_EQUAL : LESS_THAN_OR_EQUAL)) {
      return MessageFilter.between(origin, Long.MIN_VALUE, floor);
    }
    return MessageFilter.ALL;
  }

  /** The literal in the column's unit, which for a timestamp is milliseconds. */
  private static Optional<BigDecimal> number(
      ValueLiteralExpression literal, TableColumn.Origin origin) {
    var type = literal.getOutputDataType().getLogicalType();
    if (origin != TableColumn.Origin.TIMESTAMP) {
      return type.is(LogicalTypeFamily.EXACT_NUMERIC)
          ? literal.getValueAs(Number.class).map(number -> new BigDecimal(number.toString()))
          : Optional.empty();
    }
    return type.is(LogicalTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE)
        ? literal
            .getValueAs(Instant.class)
            .map(
                time ->
                    BigDecimal.valueOf(time.getEpochSecond(), -3)
                        .add(BigDecimal.valueOf(time.getNano(), 6)))
        : Optional.empty();
  }
}
