package dev.weir.connection;

import dev.weir.home.StoredFile;
import dev.weir.home.WeirHome;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Table options that a user chose for one table. They hold in SQL and in exported DDL too. */
public final class TableChoices {
  private record Choice(String catalog, String table, Map<String, String> options) {
    Choice {
      options = Map.copyOf(options);
    }

    boolean isFor(String catalogName, String tableName) {
      return catalog.equals(catalogName) && table.equals(tableName);
    }
  }

  private record Saved(List<Choice> choices) {
    Saved {
      choices = List.copyOf(choices);
    }
  }

  private final StoredFile<Saved> file;

  TableChoices(WeirHome home) {
    file = home.file("table-choices.json", 1, Saved.class, new Saved(List.of()));
  }

  public Map<String, String> of(String catalog, String table) {
    return file.read().choices.stream()
        .filter(choice -> choice.isFor(catalog, table))
        .map(Choice::options)
        .findFirst()
        .orElse(Map.of());
  }

  /** Replaces the table's choices; with none, it follows its catalog again. */
  public void save(String catalog, String table, Map<String, String> options) {
    file.update(
        saved -> {
          List<Choice> choices = new ArrayList<>(saved.choices);
          choices.removeIf(choice -> choice.isFor(catalog, table));
          if (!options.isEmpty()) {
            choices.add(new Choice(catalog, table, options));
          }
          return new Saved(choices);
        });
  }

  void move(String from, String to) {
    for (Choice choice : file.read().choices) {
      if (choice.catalog.equals(from)) {
        save(to, choice.table, choice.options);
        save(from, choice.table, Map.of());
      }
    }
  }
}
