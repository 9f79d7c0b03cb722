package dev.weir.connection;

import dev.weir.connector.DefinitionStore;
import dev.weir.connector.DefinitionStore.Definition;
import dev.weir.home.StoredFile;
import dev.weir.home.WeirHome;
import dev.weir.problem.Notices;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The databases, tables and views that users created, by catalog. They outlive a DROP CATALOG. */
final class StoredDefinitions {
  private record Saved(Map<String, List<Definition>> catalogs) {
    Saved {
      catalogs = new TreeMap<>(catalogs);
    }

    List<Definition> of(String catalog) {
      return catalogs.getOrDefault(catalog, List.of());
    }
  }

  private final StoredFile<Saved> file;
  private final Secrets secrets;

  StoredDefinitions(WeirHome home, Secrets secrets) {
    this.file = home.file("definitions.json", 1, Saved.class, new Saved(Map.of()));
    this.secrets = secrets;
  }

  DefinitionStore of(String catalog) {
    return new DefinitionStore() {
      @Override
      public List<Definition> read() {
        return file.read().of(catalog);
      }

      @Override
      public void replace(Predicate<Definition> old, List<Definition> replacements) {
        List<Definition> sealed = replacements.stream().map(d -> seal(catalog, d)).toList();
        List<String> kept = sealed.stream().map(d -> owner(catalog, d)).toList();
        List<String> gone = read().stream().filter(old).map(d -> owner(catalog, d)).toList();
        file.update(
            saved -> {
              Saved changed = new Saved(saved.catalogs);
              changed.catalogs.put(
                  catalog, DefinitionStore.replaced(saved.of(catalog), old, sealed));
              return changed;
            });
        gone.stream().filter(owner -> !kept.contains(owner)).forEach(secrets::forget);
      }
    };
  }

  void move(String from, String to) {
    List<Definition> moved = of(from).read();
    if (!moved.isEmpty()) {
      List<String> names = moved.stream().map(d -> owner(to, d)).toList();
      of(to).replace(d -> names.contains(owner(to, d)), moved);
      of(from).replace(d -> true, List.of());
    }
  }

  private Definition seal(String catalog, Definition definition) {
    return new Definition(
        definition.kind(),
        definition.database(),
        definition.name(),
        secrets.seal(owner(catalog, definition), definition.options(), Notices::post),
        definition.properties());
  }

  private static String owner(String catalog, Definition definition) {
    return String.join(".", catalog, definition.database(), definition.name());
  }
}
