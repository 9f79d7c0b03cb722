package dev.weir.queries;

import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;

/**
 * SQL that was run or given a name.
 *
 * @param name empty in the history
 * @param at when it was last run or saved, in milliseconds since the epoch
 */
public record SavedQuery(String name, String sql, long at) {
  public SavedQuery {
    Objects.requireNonNull(name);
    Objects.requireNonNull(sql);
  }

  /** Whether every word is in the name or the text, in any case. */
  public boolean matches(String words) {
    String all = (name + "\n" + sql).toLowerCase(Locale.ROOT);
    return Arrays.stream(StringUtils.split(words.toLowerCase(Locale.ROOT))).allMatch(all::contains);
  }
}
