package dev.weir.pipeline.yaml;

import dev.weir.connection.Secrets;
import dev.weir.problem.ProblemException;
import dev.weir.problem.Redactor;
import dev.weir.problem.Suggestions;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.util.TimeUtils;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** A key and its value, which is read as whatever the key takes. */
record Entry(String key, Place keyPlace, Node node, Reading reading) {
  /** The keys whose items may be written as a YAML list too, with what separates them. */
  private static final Map<String, String> LISTS =
      Map.of(
          "topic", ";",
          "properties.bootstrap.servers", ",",
          "metadata.list", ",",
          "json.decode.parser-table-id.fields", ",",
          "decode.table-id.fields", ",",
          "projection", "\n,",
          "primary-keys", ",",
          "partition-keys", ",",
          "include.schema.changes", ",",
          "exclude.schema.changes", ",");

  Place place() {
    return (Document.isEmpty(node) ? keyPlace : reading.document().place(node)).of(key);
  }

  YamlException refuse(String reason) {
    return place().refuse(reason);
  }

  /** Puts a failure of the step at this value. */
  <T> T blame(Supplier<T> step) {
    try {
      return step.get();
    } catch (YamlException placed) {
      throw placed;
    } catch (ProblemException e) {
      throw refuse(e.getMessage());
    }
  }

  /** As it was typed, references and all. */
  String written() {
    if (node instanceof SequenceNode list && LISTS.containsKey(key)) {
      return list.getValue().stream().map(this::scalar).collect(Collectors.joining(LISTS.get(key)));
    } else if (Document.isEmpty(node) && !key.endsWith("prefix")) {
      throw refuse("'%s' has no value.".formatted(key));
    }
    return scalar(node);
  }

  private String scalar(Node value) {
    if (!(value instanceof ScalarNode scalar)) {
      throw refuse(
          "'%s' takes one value. Put a value that begins with [ or { in quotes.".formatted(key));
    }
    ScalarStyle style = scalar.getScalarStyle();
    boolean block = style == ScalarStyle.LITERAL || style == ScalarStyle.FOLDED;
    return block ? scalar.getValue().stripTrailing() : scalar.getValue();
  }

  String text() {
    String written = written();
    if (Secrets.isSecret(key) && written.equals(Redactor.MASK)) {
      throw refuse(
          "The secret in '%s' was not saved. Type it again, or write ${env:NAME}.".formatted(key));
    }
    return blame(() -> reading.resolve(this, written));
  }

  /** Separated by commas. A name may stand in backticks. */
  List<String> names() {
    List<String> names = splitNames(text());
    if (names.contains("") || names.stream().distinct().count() < names.size()) {
      throw refuse("'%s' takes different names, separated by commas.".formatted(key));
    }
    return names;
  }

  static List<String> splitNames(String list) {
    return Stream.of(list.split(",", -1))
        .map(name -> name.strip().replaceFirst("^`(.*)`$", "$1"))
        .toList();
  }

  /** One of the choices, which the user may write in any letter case. */
  String oneOf(List<String> choices) {
    String text = text().strip();
    return choices.stream()
        .filter(choice -> choice.replace('-', '_').equalsIgnoreCase(text.replace('-', '_')))
        .findFirst()
        .orElseThrow(
            () -> mustBe(String.join(" or ", choices), Suggestions.didYouMean(text, choices)));
  }

  <T extends Enum<T>> T choice(Class<T> type) {
    List<String> names =
        Stream.of(type.getEnumConstants()).map(c -> c.name().toLowerCase(Locale.ROOT)).toList();
    return type.getEnumConstants()[names.indexOf(oneOf(names))];
  }

  boolean flag() {
    return Boolean.parseBoolean(oneOf(List.of("true", "false")));
  }

  long number(long least, long most) {
    String text = text().strip();
    if (!text.matches("[+-]?[0-9]{1,18}")
        || Long.parseLong(text) < least
        || Long.parseLong(text) > most) {
      throw mustBe(
          "a whole number from " + least + (most == Long.MAX_VALUE ? " up" : " to " + most), "");
    }
    return Long.parseLong(text);
  }

  Duration duration() {
    try {
      return TimeUtils.parseDuration(text());
    } catch (IllegalArgumentException e) {
      throw mustBe("a duration such as 30 s", "");
    }
  }

  YamlException mustBe(String wanted, String hint) {
    return refuse("'%s' must be %s, not '%s'.%s".formatted(key, wanted, written(), hint));
  }
}
