package dev.weir.catalog;

import dev.weir.catalog.messages.Search;
import dev.weir.home.StoredFile;
import dev.weir.home.WeirHome;
import dev.weir.problem.Cancellation;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** What a user set up for browsing. Every call reads or writes the home. */
public final class ExplorerSettings {
  /** A search that was given a name, for use on any topic. */
  public record SavedSearch(String name, Search search) {}

  private record Tree(List<TableName> favourites, boolean showInternal) {}

  private record Searches(List<SavedSearch> saved) {}

  /** An empty id follows the system's zone. */
  private record Zone(String id) {}

  private final StoredFile<Tree> tree;
  private final StoredFile<Searches> searches;
  private final StoredFile<Zone> zone;
  private final List<Consumer<ZoneId>> zoneListeners = new CopyOnWriteArrayList<>();

  ExplorerSettings(WeirHome home) {
    tree = home.file("tree.json", 1, Tree.class, new Tree(List.of(), false));
    searches = home.file("searches.json", 1, Searches.class, new Searches(List.of()));
    zone = home.file("message-zone.json", 1, Zone.class, new Zone(""));
  }

  public List<TableName> favourites() {
    return tree.read().favourites;
  }

  /** Returns all favourites. */
  public List<TableName> setFavourite(TableName table, boolean favourite) {
    return tree.update(
            old -> {
              List<TableName> tables = new ArrayList<>(old.favourites);
              tables.remove(table);
              if (favourite) {
                tables.add(table);
              }
              return new Tree(tables, old.showInternal);
            })
        .favourites;
  }

  public boolean showsInternal() {
    return tree.read().showInternal;
  }

  public void showInternal(boolean show) {
    tree.update(old -> new Tree(old.favourites, show));
  }

  public List<SavedSearch> searches() {
    return searches.read().saved;
  }

  /** Replaces any search of that name, and returns all of them. */
  public List<SavedSearch> save(SavedSearch search) {
    return replaceSearch(search.name(), List.of(search));
  }

  /** Returns the searches that are left. */
  public List<SavedSearch> deleteSearch(String name) {
    return replaceSearch(name, List.of());
  }

  /** Where the times of messages are shown. */
  public ZoneId zone() {
    String id = zone.read().id;
    return ZoneId.getAvailableZoneIds().contains(id) ? ZoneId.of(id) : ZoneId.systemDefault();
  }

  public void setZone(ZoneId chosen) {
    zone.update(old -> new Zone(chosen.equals(ZoneId.systemDefault()) ? "" : chosen.getId()));
    zoneListeners.forEach(listener -> listener.accept(chosen));
  }

  /** The listener hears, on any thread, of each zone that is chosen until the cancellation. */
  public void onZoneChange(Consumer<ZoneId> listener, Cancellation until) {
    zoneListeners.add(listener);
    until.onCancel(() -> zoneListeners.remove(listener));
  }

  private List<SavedSearch> replaceSearch(String name, List<SavedSearch> replacement) {
    return searches.update(
            old -> {
              List<SavedSearch> all = new ArrayList<>(old.saved);
              all.removeIf(search -> search.name().equals(name));
              all.addAll(replacement);
              all.sort(Comparator.comparing(SavedSearch::name, String.CASE_INSENSITIVE_ORDER));
              return new Searches(all);
            })
        .saved;
  }
}
