package dev.weir.ui.results;

import dev.weir.sql.Lexer;
import dev.weir.sql.Token;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** One operator of a plan, with those that feed it. */
record PlanStep(String name, List<String> details, List<PlanStep> inputs) {
  private static final Pattern HEADING = Pattern.compile("== (.+) ==");
  private static final Pattern OPERATOR = Pattern.compile("([ :]*[+:]- )?(\\w+)(?:\\((.*)\\))?");
  private static final int INDENT = 3;

  /** Reads the text of EXPLAIN: each section's title, and the plans in it. */
  static Map<String, List<PlanStep>> parse(String text) {
    Map<String, List<PlanStep>> sections = new LinkedHashMap<>();
    // What the next step at each depth is added to.
    List<List<PlanStep>> levels = new ArrayList<>();
    for (String line : text.lines().filter(Predicate.not(String::isBlank)).toList()) {
      Matcher heading = HEADING.matcher(line);
      if (heading.matches() || levels.isEmpty()) {
        levels.clear();
        levels.add(new ArrayList<>());
        sections.put(heading.matches() ? heading.group(1) : "", levels.get(0));
      }
      if (!heading.matches()) {
        add(line, levels);
      }
    }
    return sections;
  }

  private static void add(String line, List<List<PlanStep>> levels) {
    Matcher operator = OPERATOR.matcher(line);
    if (!operator.matches()) {
      levels.get(0).add(new PlanStep("", List.of(line), List.of()));
      return;
    }
    int depth = Math.min(StringUtils.length(operator.group(1)) / INDENT, levels.size() - 1);
    var step =
        new PlanStep(
            operator.group(2), details(Objects.toString(operator.group(3), "")), new ArrayList<>());
    levels.get(depth).add(step);
    levels.subList(depth + 1, levels.size()).clear();
    levels.add(step.inputs());
  }

  /** Turns {@code a=[x, y], b=[z]} into {@code a: x, y} and {@code b: z}. */
  private static List<String> details(String arguments) {
    List<String> details = new ArrayList<>();
    int depth = 0;
    int start = 0;
    for (Token token : Lexer.tokens(arguments)) {
      if (token.is(arguments, "[")) {
        depth++;
      } else if (token.is(arguments, "]")) {
        depth--;
      } else if (depth == 0 && token.is(arguments, ",")) {
        details.add(arguments.substring(start, token.start()));
        start = token.end();
      }
    }
    details.add(arguments.substring(start));
    return details.stream()
        .filter(Predicate.not(String::isBlank))
        .map(detail -> detail.strip().replaceFirst("^([^=\\[]+)=\\[(.*)]$", "$1: $2"))
        .toList();
  }
}
