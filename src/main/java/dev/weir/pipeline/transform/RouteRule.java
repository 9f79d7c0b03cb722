package dev.weir.pipeline.transform;

import dev.weir.pipeline.table.TableId;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sends the tables that match a pattern to a table whose name may be made from theirs. */
public final class RouteRule implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int MOST_PARTS = 3;

  private final IdPattern sources;
  private final String sink;
  private final Pattern pieces;
  private final Origin sinkOrigin;

  /**
   * Reads a route as Flink CDC spells it.
   *
   * @param replaceSymbol stands for the source's table name in {@code sinkTable}
   */
  public RouteRule(
      String sourceTable,
      Origin sourceOrigin,
      String sinkTable,
      @Nullable String replaceSymbol,
      Origin sinkOrigin) {
    this.sources = IdPattern.parse(sourceTable, false, sourceOrigin);
    this.sink = sinkTable;
    this.sinkOrigin = sinkOrigin;
    this.pieces =
        Pattern.compile(
            "(?s)(?<symbol>%s)|\\$(?<group>\\d)|`(?<quoted>[^`]*+)`|."
                .formatted(replaceSymbol == null ? "(?!)" : Pattern.quote(replaceSymbol)));
    checkSink();
  }

  private void checkSink() {
    int groups = sources.whole().matcher("").groupCount();
    for (Matcher piece = pieces.matcher(sink); piece.find(); ) {
      if (piece.group("group") != null && Integer.parseInt(piece.group("group")) > groups) {
        throw sinkOrigin.refuse(
            "`%s` needs a group in brackets that 'source-table' does not have."
                .formatted(piece.group()));
      }
    }
    idOf(List.of(pieces.matcher(sink).replaceAll(this::sketch).split("\\.", -1)));
  }

  private String sketch(MatchResult piece) {
    return piece.group().equals(".") && piece.group(1) == null ? "." : "x";
  }

  /** Nothing if the rule is not for this table. */
  public Optional<TableId> target(TableId source) {
    return sources.matchWhole(source).map(match -> fill(source, match));
  }

  private TableId fill(TableId source, MatchResult match) {
    List<String> parts = new ArrayList<>(List.of(""));
    for (Matcher piece = pieces.matcher(sink); piece.find(); ) {
      if (piece.group("symbol") != null) {
        append(parts, source.table(), false);
      } else if (piece.group("group") != null) {
        String text = match.group(Integer.parseInt(piece.group("group")));
        // The dots of a topic's name separate nothing.
        append(parts, Objects.toString(text, ""), source.parts().size() > 1);
      } else if (piece.group("quoted") != null) {
        append(parts, piece.group("quoted"), false);
      } else {
        append(parts, piece.group(), true);
      }
    }
    return idOf(parts);
  }

  private static void append(List<String> parts, String text, boolean dotsSeparate) {
    List<String> more = dotsSeparate ? List.of(text.split("\\.", -1)) : List.of(text);
    int last = parts.size() - 1;
    parts.set(last, parts.get(last) + more.get(0));
    parts.addAll(more.subList(1, more.size()));
  }

  private TableId idOf(List<String> parts) {
    if (parts.size() > MOST_PARTS || parts.stream().anyMatch(String::isBlank)) {
      throw sinkOrigin.refuse(
          "`%s` does not give a name of one to three parts, such as `database.table`."
              .formatted(sink));
    }
    return new TableId(parts);
  }
}
