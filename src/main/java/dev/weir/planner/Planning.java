package dev.weir.planner;

import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.config.Lex;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.flink.sql.parser.validate.FlinkSqlConformance;
import org.apache.flink.table.module.CoreModule;
import org.apache.flink.table.planner.delegation.FlinkSqlParserFactories;
import org.apache.flink.table.planner.functions.sql.FlinkSqlOperatorTable;

/**
 * The way into Calcite. Its classes refer to each other as they initialise, so two threads that
 * load them at once can deadlock. Until one planner has been built, callers therefore take turns.
 */
public final class Planning {
  private static final ReentrantLock TURN = new ReentrantLock();
  private static volatile boolean loaded;

  private Planning() {}

  /** Runs a step that builds a planner. */
  public static <T> T building(Supplier<T> step) {
    T built = inTurn(step);
    loaded = true;
    return built;
  }

  /** Runs a step that loads only some of Calcite. */
  static <T> T inTurn(Supplier<T> step) {
    if (loaded) {
      return step.get();
    }
    TURN.lock();
    try {
      return step.get();
    } finally {
      TURN.unlock();
    }
  }

  /** Flink's own parser, but for the length of names: fields and database variants can be long. */
  public static SqlParser.Config parser() {
    var conformance = FlinkSqlConformance.DEFAULT;
    return SqlParser.config()
        .withParserFactory(FlinkSqlParserFactories.create(conformance))
        .withConformance(conformance)
        .withLex(Lex.JAVA)
        .withIdentifierMaxLength(Integer.MAX_VALUE);
  }

  /** The built-in functions, sorted. */
  public static List<String> functionNames() {
    return inTurn(
        () ->
            Stream.concat(
                    FlinkSqlOperatorTable.instance(true).getOperatorList().stream()
                        .filter(SqlFunction.class::isInstance)
                        .map(operator -> operator.getName()),
                    CoreModule.INSTANCE.listFunctions().stream())
                .filter(name -> name.matches("[A-Z][A-Z0-9_]*"))
                .distinct()
                .sorted()
                .toList());
  }
}
