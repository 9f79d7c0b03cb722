package dev.weir.engine;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The likely fix for failures that Flink reports without one. */
final class Advice {
  private static final List<Map.Entry<Pattern, String>> FIXES =
      List.of(
          fix("^For input string", "A CAST met text that is no such number; TRY_CAST gives NULL."),
          fix(
              "^Temporal table join requires an equality condition",
              "If there is one, its sides differ in type: CAST the other side to the type of this table's column."),
          fix(
              "^Table '.*' not found",
              "If that is a column, it is JSON text: use JSON_VALUE, or the hint"
                  + " 'value.json.infer-schema.nested-as-row' = 'true'."),
          fix(
              "^Cannot apply .*VARCHAR\\(2147483647\\)|^implicit type conversion between .*VARCHAR",
              "A column is STRING if its values are mixed, or were all null in the sample: use"
                  + " TRY_CAST, or run ANALYZE TABLE … COMPUTE STATISTICS."));

  private Advice() {}

  static String added(String message) {
    return FIXES.stream()
        .filter(fix -> fix.getKey().matcher(message).find())
        .findFirst()
        .map(fix -> message + " " + fix.getValue())
        .orElse(message);
  }

  private static Map.Entry<Pattern, String> fix(String failure, String advice) {
    return Map.entry(Pattern.compile(failure), advice);
  }
}
