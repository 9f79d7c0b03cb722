package dev.weir.queries;

import dev.weir.home.StoredFile;
import dev.weir.home.WeirHome;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The history of runs and the named queries, each newest first. */
public final class QueryLibrary {
  private record Stored(List<SavedQuery> queries) {
    Stored {
      queries = List.copyOf(queries);
    }
  }

  private static final int HISTORY_ENTRIES = 1000;
  private static final int HISTORY_CHARS = 2_000_000;
  private static final int LONGEST_IN_HISTORY = 100_000;

  private final StoredFile<Stored> history;
  private final StoredFile<Stored> named;

  public QueryLibrary(WeirHome home) {
    history = home.file("history.json", 1, Stored.class, new Stored(List.of()));
    named = home.file("queries.json", 1, Stored.class, new Stored(List.of()));
  }

  public List<SavedQuery> history() {
    return history.read().queries();
  }

  public List<SavedQuery> named() {
    return named.read().queries();
  }

  /** A repeat moves to the top. A script too long to be worth the room is left out. */
  public void recordRun(String sql) {
    if (sql.length() <= LONGEST_IN_HISTORY) {
      SavedQuery entry = entry("", sql);
      history.update(before -> newest(withFirst(entry, before, SavedQuery::sql)));
    }
  }

  /** Replaces any query of that name. */
  public SavedQuery save(String name, String sql) {
    SavedQuery entry = entry(name, sql);
    named.update(before -> new Stored(withFirst(entry, before, SavedQuery::name)));
    return entry;
  }

  public void remove(SavedQuery query) {
    (query.name().isEmpty() ? history : named)
        .update(
            before -> new Stored(before.queries().stream().filter(q -> !q.equals(query)).toList()));
  }

  private static SavedQuery entry(String name, String sql) {
    return new SavedQuery(name, SecretMask.apply(sql), System.currentTimeMillis());
  }

  private static List<SavedQuery> withFirst(
      SavedQuery first, Stored rest, Function<SavedQuery, String> identity) {
    List<SavedQuery> all = new ArrayList<>(rest.queries());
    all.removeIf(query -> identity.apply(query).equals(identity.apply(first)));
    all.add(0, first);
    return all;
  }

  private static Stored newest(List<SavedQuery> all) {
    int kept = 0;
    for (int chars = 0; kept < Math.min(all.size(), HISTORY_ENTRIES) && chars < HISTORY_CHARS; ) {
      chars += all.get(kept++).sql().length();
    }
    return new Stored(all.subList(0, kept));
  }
}
