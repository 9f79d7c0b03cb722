package dev.weir.ui.editor;

import dev.weir.pipeline.yaml.YamlKey;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.Strings;

/** Offers the keys that the block at the caret takes and does not have yet. */
record KeyCompleter(List<YamlKey> keys) implements Completer {
  private static final Pattern ENTRY = Pattern.compile("( *+(?:- ++)?)([\\w.-]*+)(\\h*+:)?(.*+)");

  /**
   * @param column where its key begins
   * @param opensItem whether it is the first line of an item in a list
   */
  private record Line(int column, boolean opensItem, String key, boolean hasColon, String value) {
    static Line of(String text) {
      Matcher entry = ENTRY.matcher(text);
      return entry.matches()
          ? new Line(
              entry.end(1),
              entry.group(1).contains("-"),
              entry.group(2),
              entry.group(3) != null,
              entry.group(4))
          : of("");
    }
  }

  @Override
  public Offer complete(String text, int caret) {
    int lineStart = text.lastIndexOf('\n', caret - 1) + 1;
    List<Line> above = entries(text.substring(0, lineStart));
    Collections.reverse(above);
    String[] rest = text.substring(lineStart).split("\n", 2);
    Line line = Line.of(rest[0]);
    int start = lineStart + line.column;
    int end = start + line.key.length();
    if (caret < start || caret > end) {
      return new Offer(caret, caret, "", List.of());
    }
    String prefix = text.substring(start, caret);
    Map<String, String> siblings = siblings(line, above, entries(rest.length > 1 ? rest[1] : ""));
    String type = siblings.getOrDefault("type", "").replaceAll("#.*|\\W", "");
    String block =
        above.stream().filter(up -> up.column < line.column).findFirst().map(Line::key).orElse("");
    List<Suggestion> offered =
        keys.stream()
            .filter(key -> key.block().equals(block) && !siblings.containsKey(key.name()))
            .filter(key -> key.type().isEmpty() || type.isEmpty() || key.type().equals(type))
            .filter(key -> Strings.CI.contains(key.name(), prefix))
            .sorted(Comparator.comparing(key -> !Strings.CI.startsWith(key.name(), prefix)))
            .map(key -> suggest(key, line))
            .distinct()
            .toList();
    return new Offer(start, end, prefix, offered);
  }

  private static List<Line> entries(String text) {
    return text.lines().map(Line::of).filter(Line::hasColon).collect(Collectors.toList());
  }

  private static Map<String, String> siblings(Line line, List<Line> above, List<Line> below) {
    Map<String, String> siblings = new HashMap<>();
    Line last = line;
    for (Line up : above) {
      if (up.column < line.column || last.opensItem) {
        break;
      } else if (up.column == line.column) {
        siblings.put(up.key, up.value);
        last = up;
      }
    }
    below.stream()
        .filter(down -> down.column <= line.column)
        .takeWhile(down -> down.column == line.column && !down.opensItem)
        .forEach(down -> siblings.put(down.key, down.value));
    return siblings;
  }

  private static Suggestion suggest(YamlKey key, Line line) {
    String colon = key.block().isEmpty() ? ":" : ": ";
    boolean bare = line.hasColon || key.name().endsWith(".");
    return new Suggestion(
        Suggestion.Kind.KEY, key.name(), key.description(), key.name() + (bare ? "" : colon));
  }
}
