package dev.weir.planner;

import dev.weir.problem.ProblemException;
import dev.weir.problem.Suggestions;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType.RowField;

/**
 * Compiles scalar expressions, on any thread. The code is kept for the whole process by the text
 * and the types of its inputs, so the tables and tasks of a pipeline share it.
 */
public record Expressions(ZoneId zone, List<UserFunction> functions) implements Serializable {
  private static final Pattern NO_FUNCTION =
      Pattern.compile("No match found for function signature (\\w+)");
  private static final int PLANNERS_KEPT = 4;
  private static final int CODE_KEPT = 2000;
  private static final Map<Expressions, ExpressionPlanner> PLANNERS = leastRecentFirst();
  private static final Map<List<Object>, CompiledExpression> CODE = leastRecentFirst();

  public Expressions {
    functions = List.copyOf(functions);
  }

  /**
   * The code reads a row of the known columns. The absent ones are NULL.
   *
   * @param condition whether anything but a BOOLEAN is refused
   */
  public CompiledExpression compile(
      String sql, List<RowField> known, List<String> absent, boolean condition) {
    synchronized (CODE) {
      return kept(
          CODE,
          CODE_KEPT,
          List.of(this, sql, List.copyOf(known), List.copyOf(absent), condition),
          () -> plan(sql, known, absent, condition));
    }
  }

  private CompiledExpression plan(
      String sql, List<RowField> known, List<String> absent, boolean condition) {
    var guesses = new AbsentColumns(ExpressionTree.parse(sql), absent);
    ExpressionPlanner planner =
        kept(
            PLANNERS,
            PLANNERS_KEPT,
            this,
            () -> Planning.building(() -> new ExpressionPlanner(zone, functions)));
    try {
      return guesses.firstAccepted(
          types -> planner.compile(sql, known, typed(absent, types), condition));
    } catch (RuntimeException e) {
      throw new ProblemException("Cannot compute `%s`: %s".formatted(sql.strip(), reason(e)), e);
    }
  }

  private static List<RowField> typed(List<String> names, List<LogicalType> types) {
    return IntStream.range(0, names.size())
        .mapToObj(i -> new RowField(names.get(i), types.get(i)))
        .toList();
  }

  private String reason(RuntimeException failure) {
    String message = String.valueOf(ExceptionUtils.getRootCause(failure).getMessage());
    Matcher call = NO_FUNCTION.matcher(message);
    if (call.find()) {
      List<String> names =
          Stream.concat(
                  Planning.functionNames().stream(), functions.stream().map(UserFunction::name))
              .toList();
      if (names.stream().noneMatch(call.group(1)::equalsIgnoreCase)) {
        String name = call.group(1).toUpperCase(Locale.ROOT);
        return "there is no function " + name + "." + Suggestions.didYouMean(name, names);
      }
    }
    if (message.contains("No applicable constructor/method")) {
      return "a function does not take these types. A position or a length must be cast to INT.";
    }
    String sentence = message.split("\\R| Supported form", 2)[0].strip();
    return sentence.endsWith(".") ? sentence : sentence + ".";
  }

  private static <K, V> Map<K, V> leastRecentFirst() {
    return new LinkedHashMap<>(16, 0.75f, true);
  }

  private static <K, V> V kept(Map<K, V> cache, int most, K key, Supplier<V> make) {
    V value = cache.computeIfAbsent(key, missing -> make.get());
    if (cache.size() > most) {
      cache.remove(cache.keySet().iterator().next());
    }
    return value;
  }
}
