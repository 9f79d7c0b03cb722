package dev.weir.pipeline.yaml;

import java.util.Iterator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/** A text as YAML nodes. Its errors quote nothing of the text, which may hold secrets. */
final class Document {
  static final int LARGEST = 1 << 20;
  static final int DEEPEST = 20;
  private static final int MOST_ALIASES = 1000;
  private static final int MOST_VALUES = 20_000;

  /** Tabs that YAML allows and the parser does not: after a key or dash, and at a line's end. */
  private static final Pattern HARMLESS_TABS =
      Pattern.compile(
          "(?m)^(?: *+(?:-[ \\t]++)?[\\w.-]++:[ \\t]++| *+-[ \\t]++|[ \\t]++(?=#|$))"
              + "|(?<![ \\t])[ \\t]++$");

  private static final Pattern WRONG_INDENT = Pattern.compile("(?m)^ *+([\\t\\u00A0\\u3000])");

  private static final Pattern SPECIAL_SPACE_AFTER_KEY =
      Pattern.compile("(?m)^[ -]*+[\\w.-]++:[\\u00A0\\u3000]");

  private final String text;
  private final String file;

  /** The parser counts code points, and an editor chars. */
  private final int[] offsets;

  private int valuesLeft = MOST_VALUES;
  private int charactersLeft = 4 * LARGEST;

  Document(String text, String file) {
    this.text = text;
    this.file = file;
    if (text.length() > LARGEST) {
      throw tooLarge(file);
    }
    offsets = new int[text.codePointCount(0, text.length()) + 1];
    for (int i = 1; i < offsets.length; i++) {
      offsets[i] = text.offsetByCodePoints(offsets[i - 1], 1);
    }
  }

  static YamlException tooLarge(String file) {
    return new Place(file, 1, 0, 0, "").refuse("A pipeline may be 1 MB long at most.");
  }

  Node root() {
    LoadSettings settings =
        LoadSettings.builder()
            .setSchema(new FailsafeSchema())
            .setBufferSize(text.length() + 1)
            .setMaxAliasesForCollections(MOST_ALIASES)
            .build();
    String spaced =
        HARMLESS_TABS.matcher(text).replaceAll(found -> found.group().replace('\t', ' '));
    try {
      checkEvents(new Parse(settings).parseString(spaced));
      return onlyDocument(new Compose(settings).composeAllFromString(spaced).iterator());
    } catch (MarkedYamlEngineException e) {
      throw explain(e);
    } catch (ReaderException e) {
      throw at(offsets[Math.min(e.getPosition(), offsets.length - 1)])
          .refuse(
              "The character U+%04X cannot stand in YAML. Is the file saved as UTF-8?"
                  .formatted(e.getCodePoint()));
    } catch (YamlEngineException e) {
      throw at(0).refuse("This is not valid YAML: " + e.getMessage());
    }
  }

  /** The parser keeps a stack of its own, whereas composing nodes recurses. */
  private void checkEvents(Iterable<Event> events) {
    int depth = 0;
    for (Event event : events) {
      depth +=
          event instanceof CollectionStartEvent ? 1 : event instanceof CollectionEndEvent ? -1 : 0;
      if (depth > DEEPEST) {
        throw tooDeep(at(offset(event.getStartMark())));
      } else if (event instanceof ScalarEvent scalar
          && scalar.getTag().filter(tag -> !tag.startsWith("tag:yaml.org")).isPresent()) {
        throw at(offset(event.getStartMark())).refuse("Put a value that begins with ! in quotes.");
      }
    }
  }

  static YamlException tooDeep(Place place) {
    return place.refuse("A pipeline may nest %d levels deep at most.".formatted(DEEPEST));
  }

  private Node onlyDocument(Iterator<Node> documents) {
    Node only = null;
    while (documents.hasNext()) {
      Node next = documents.next();
      if (!isEmpty(next) && only != null) {
        throw place(next).refuse("A file holds one pipeline, but another begins after `---`.");
      }
      only = isEmpty(next) ? only : next;
    }
    if (only == null) {
      throw at(0).refuse("The pipeline is empty. It needs a `source` and a `sink`.");
    }
    return only;
  }

  static boolean isEmpty(Node node) {
    return node instanceof ScalarNode scalar && scalar.isPlain() && scalar.getValue().isEmpty();
  }

  private YamlException explain(MarkedYamlEngineException fault) {
    String problem = String.valueOf(fault.getProblem());
    String context = String.valueOf(fault.getContext());
    boolean unfinished = problem.contains("expected ':'") || problem.contains("end of stream");
    Place place =
        at(
            offset(
                unfinished
                    ? fault.getContextMark().or(fault::getProblemMark)
                    : fault.getProblemMark()));
    Matcher indent = WRONG_INDENT.matcher(text);
    while (indent.find() && indent.start() <= place.end()) {
      if (indent.start() >= text.lastIndexOf('\n', place.start())) {
        return at(indent.start(1))
            .refuse(
                "This line is indented with %s. YAML takes only plain spaces."
                    .formatted(indent.group(1).equals("\t") ? "a tab" : "a special space"));
      }
    }
    String reason;
    if (text.startsWith("```", place.start())) {
      reason = "Take out the lines of backticks, which belong to Markdown.";
    } else if (SPECIAL_SPACE_AFTER_KEY.matcher(text).region(0, place.end()).find()) {
      reason = "A colon here or just above is followed by a special space. Type a plain one.";
    } else if (problem.contains("alias") || context.contains("alias")) {
      reason = "Put a value that begins with * in quotes. A projection begins with \\* instead.";
    } else if (problem.contains("expected ':'")) {
      reason = "A key needs a colon and then a space.";
    } else if (problem.startsWith("mapping values")) {
      reason = "Check the indentation, and put a value that holds a colon and a space in quotes.";
    } else if (context.contains("double-quoted")) {
      reason = "A backslash is an escape in double quotes. Use single quotes.";
    } else if (context.contains("quoted")) {
      reason = "A quote is not closed.";
    } else if (problem.contains("cannot start any token")) {
      reason = "Put a value that begins with `, @ or % in single quotes.";
    } else {
      reason = "Check the indentation, and that any quotes or brackets enclose a whole value.";
    }
    return place.refuse("This is not valid YAML. " + reason);
  }

  /** Counts a value each time that it is used, since aliases can multiply a small text. */
  void spend(Node node) {
    charactersLeft -= node instanceof ScalarNode scalar ? scalar.getValue().length() : 0;
    if (--valuesLeft < 0 || charactersLeft < 0) {
      throw place(node)
          .refuse(
              "With its aliases written out, a pipeline may hold %,d keys and values, and 4 MB, at most."
                  .formatted(MOST_VALUES));
    }
  }

  Place place(Node node) {
    int line = node.getStartMark().map(Mark::getLine).orElse(0) + 1;
    return new Place(file, line, offset(node.getStartMark()), offset(node.getEndMark()), "");
  }

  /** From an offset to the end of its line. */
  private Place at(int offset) {
    int line = (int) (text.substring(0, offset) + "|").lines().count();
    int length = text.substring(offset).lines().findFirst().orElse("").length();
    return new Place(file, line, offset, offset + length, "");
  }

  private int offset(Optional<Mark> mark) {
    return offsets[mark.map(Mark::getIndex).orElse(0)];
  }
}
