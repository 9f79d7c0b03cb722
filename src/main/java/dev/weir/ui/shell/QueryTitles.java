package dev.weir.ui.shell;

import dev.weir.queries.Draft;
import dev.weir.ui.support.Texts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** Numbers the query tabs that have no name. */
final class QueryTitles {
  private static final Texts TEXTS = Texts.of(QueryTitles.class);

  private QueryTitles() {}

  /** Each window numbers its tabs from 1, and one window takes them all over. */
  static List<Draft> numberApart(List<Draft> drafts) {
    List<String> taken = new ArrayList<>(drafts.stream().map(Draft::title).toList());
    Set<String> seen = new HashSet<>();
    List<Draft> apart = new ArrayList<>();
    for (Draft draft : drafts) {
      int number = NumberUtils.toInt(StringUtils.getDigits(draft.title()));
      boolean repeats = !seen.add(draft.title()) && draft.title().equals(numbered(number));
      String title = repeats ? freeTitle(taken) : draft.title();
      taken.add(title);
      apart.add(draft.withTitle(title));
    }
    return apart;
  }

  static String freeTitle(List<String> taken) {
    return IntStream.iterate(1, number -> number + 1)
        .mapToObj(QueryTitles::numbered)
        .filter(title -> !taken.contains(title))
        .findFirst()
        .orElseThrow();
  }

  private static String numbered(int number) {
    return TEXTS.get("query.title", number);
  }
}
