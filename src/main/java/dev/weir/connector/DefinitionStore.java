package dev.weir.connector;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Keeps the databases, tables and views that users define in one catalog. */
public interface DefinitionStore {
  /** What a definition defines. The names are a stored format. */
  enum Kind {
    DATABASE,
    TABLE,
    VIEW
  }

  /**
   * One definition. A database has an empty name.
   *
   * @param options its WITH clause, which may hold secrets
   * @param properties everything else, in Flink's flat form
   */
  record Definition(
      Kind kind,
      String database,
      String name,
      Map<String, String> options,
      Map<String, String> properties) {}

  List<Definition> read();

  /** Takes some definitions away and adds others, in one step. */
  void replace(Predicate<Definition> old, List<Definition> replacements);

  static List<Definition> replaced(
      List<Definition> all, Predicate<Definition> old, List<Definition> replacements) {
    return Stream.concat(all.stream().filter(old.negate()), replacements.stream()).toList();
  }

  static DefinitionStore inMemory() {
    return new DefinitionStore() {
      private List<Definition> definitions = List.of();

      @Override
      public synchronized List<Definition> read() {
        return definitions;
      }

      @Override
      public synchronized void replace(Predicate<Definition> old, List<Definition> replacements) {
        definitions = replaced(definitions, old, replacements);
      }
    };
  }
}
