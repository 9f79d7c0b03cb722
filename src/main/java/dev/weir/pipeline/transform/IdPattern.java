package dev.weir.pipeline.transform;

import dev.weir.pipeline.table.TableId;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Flink CDC's table patterns: regular expressions in which a dot separates the parts of an id,
 * {@code \.} is any character, and a comma separates alternatives.
 *
 * @param whole matches an id as it prints
 * @param alternatives each as one pattern for each part
 */
record IdPattern(Pattern whole, List<List<Pattern>> alternatives) implements Serializable {
  private static final Pattern PIECE =
      Pattern.compile("(?s)`[^`]*+`|\\\\\\\\\\.|\\\\.|\\[[^]]*+]|\\{[^}]*+}|\\s*+,\\s*+|.");
  private static final String DOT = "\\.";

  static IdPattern parse(String text, boolean anyCase, Origin origin) {
    int flags = anyCase ? Pattern.CASE_INSENSITIVE : 0;
    List<List<String>> alternatives = split(text.strip(), origin);
    try {
      return new IdPattern(
          Pattern.compile(
              alternatives.stream()
                  .map(parts -> String.join(DOT, parts))
                  .collect(Collectors.joining("|")),
              flags),
          alternatives.stream()
              .map(parts -> parts.stream().map(part -> Pattern.compile(part, flags)).toList())
              .toList());
    } catch (PatternSyntaxException e) {
      throw origin.refuse(
          "`%s` is not a regular expression: %s.".formatted(text, e.getDescription()));
    }
  }

  private static List<List<String>> split(String text, Origin origin) {
    List<List<String>> alternatives = new ArrayList<>();
    List<String> parts = new ArrayList<>();
    var part = new StringBuilder();
    int depth = 0;
    for (String piece : PIECE.matcher(text + ",").results().map(MatchResult::group).toList()) {
      boolean comma = piece.strip().equals(",");
      depth += piece.equals("(") ? 1 : piece.equals(")") ? -1 : 0;
      if (depth != 0 || !(comma || piece.equals("."))) {
        part.append(comma ? "|" : regex(piece));
        continue;
      }
      if (part.isEmpty() || "*+?".indexOf(part.charAt(0)) >= 0) {
        throw origin.refuse(
            ("`%s` is not a table pattern. A dot separates the parts of a name, and `\\.` is any"
                    + " character: write `\\.*` for any name.")
                .formatted(text));
      }
      parts.add(part.toString());
      part.setLength(0);
      if (comma) {
        alternatives.add(List.copyOf(parts));
        parts.clear();
      }
    }
    if (!part.isEmpty()) {
      throw origin.refuse("`%s` has a bracket or backslash too many.".formatted(text));
    }
    return alternatives;
  }

  private static String regex(String piece) {
    if (piece.length() > 1 && piece.startsWith("`")) {
      return Pattern.quote(piece.substring(1, piece.length() - 1));
    }
    return switch (piece) {
      case DOT -> ".";
      case ".", "\\\\." -> DOT;
      default -> piece;
    };
  }

  /** An id of one part has no database, which a pattern for any database matches too. */
  Optional<MatchResult> matchWhole(TableId table) {
    for (String absent : table.parts().size() == 1 ? List.of("", ".", "..") : List.of("")) {
      Matcher matcher = whole.matcher(absent + table);
      if (matcher.matches() && (absent.isEmpty() || hasParts(absent.length() + 1))) {
        return Optional.of(matcher.toMatchResult());
      }
    }
    return Optional.empty();
  }

  private boolean hasParts(int count) {
    return alternatives.stream().anyMatch(parts -> parts.size() == count);
  }

  boolean matchesByPart(TableId table) {
    List<String> id = table.parts();
    if (id.size() == 1 || id.stream().anyMatch(part -> part.contains("."))) {
      return matchWhole(table).isPresent();
    }
    return alternatives.stream()
        .anyMatch(
            parts ->
                parts.size() == id.size()
                    && IntStream.range(0, id.size())
                        .allMatch(i -> parts.get(i).matcher(id.get(i)).matches()));
  }
}
