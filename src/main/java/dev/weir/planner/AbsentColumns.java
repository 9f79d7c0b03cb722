package dev.weir.planner;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;

/**
 * Finds types for columns that have had no value yet. They read as NULL, but Flink takes no NULL
 * without a type, so types are tried for the columns that it complains about until it is content.
 */
final class AbsentColumns {
  private static final int MOST_ATTEMPTS = 500;

  /** Text comes first: beside any other type, Flink would cast text that may not convert. */
  private static final List<LogicalType> CANDIDATES =
      Stream.of(
              DataTypes.STRING(),
              DataTypes.INT(),
              DataTypes.BOOLEAN(),
              DataTypes.TIMESTAMP(3),
              DataTypes.BIGINT(),
              DataTypes.TIMESTAMP_LTZ(3),
              DataTypes.DATE(),
              DataTypes.BYTES(),
              DataTypes.ARRAY(DataTypes.STRING()),
              DataTypes.MAP(DataTypes.STRING(), DataTypes.STRING()))
          .map(DataType::getLogicalType)
          .toList();

  private final ExpressionTree tree;
  private final List<String> names;

  AbsentColumns(ExpressionTree tree, List<String> names) {
    this.tree = tree;
    this.names = names;
  }

  /** If no types do, throws the failure that came furthest into the expression. */
  <T> T firstAccepted(Function<List<LogicalType>, T> attempt) {
    Deque<List<LogicalType>> waiting = new ArrayDeque<>();
    waiting.add(Collections.nCopies(names.size(), CANDIDATES.get(0)));
    Set<List<LogicalType>> tried = new HashSet<>();
    RuntimeException furthest = null;
    while (true) {
      List<LogicalType> types = waiting.remove();
      tried.add(types);
      try {
        return attempt.apply(types);
      } catch (RuntimeException failure) {
        List<List<LogicalType>> next = variations(types, failure);
        if (furthest == null || reach(failure) > reach(furthest)) {
          furthest = failure;
          for (int i = next.size() - 1; i >= 0; i--) {
            waiting.addFirst(next.get(i));
          }
        } else {
          waiting.addAll(next);
        }
        while (tried.contains(waiting.peek())) {
          waiting.remove();
        }
        if (waiting.isEmpty() || tried.size() == MOST_ATTEMPTS) {
          throw furthest;
        }
      }
    }
  }

  /** First one type for all the blamed columns, then a change to each alone. */
  private List<List<LogicalType>> variations(List<LogicalType> types, RuntimeException failure) {
    SqlParserPos place = placeOf(failure);
    List<Integer> blamed =
        IntStream.range(0, names.size()).filter(i -> isIn(place, names.get(i))).boxed().toList();
    return Stream.concat(Stream.of(blamed), blamed.stream().map(List::of))
        .flatMap(columns -> CANDIDATES.stream().map(type -> with(types, columns, type)))
        .toList();
  }

  private boolean isIn(SqlParserPos place, String name) {
    return tree.columns().stream()
        .anyMatch(
            column ->
                String.join(".", column.names).equals(name)
                    && place.overlaps(column.getParserPosition()));
  }

  private static List<LogicalType> with(
      List<LogicalType> types, List<Integer> columns, LogicalType type) {
    List<LogicalType> changed = new ArrayList<>(types);
    columns.forEach(column -> changed.set(column, type));
    return changed;
  }

  /** Flink checks from left to right and from the inside out, so a later end is progress. */
  private static long reach(RuntimeException failure) {
    SqlParserPos place = placeOf(failure);
    return ((long) place.getEndLineNum() << Integer.SIZE) + place.getEndColumnNum();
  }

  private static SqlParserPos placeOf(RuntimeException failure) {
    var context = ExceptionUtils.throwableOfType(failure, CalciteContextException.class);
    return context == null
        ? new SqlParserPos(1, 1, Integer.MAX_VALUE, 1)
        : new SqlParserPos(
            context.getPosLine(),
            context.getPosColumn(),
            context.getEndPosLine(),
            context.getEndPosColumn());
  }
}
