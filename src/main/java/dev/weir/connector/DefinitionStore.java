package dev.weir.connector;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;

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

  /** Applies the change atomically to the current definitions. */
  void update(UnaryOperator<List<Definition>> change);

  static DefinitionStore inMemory() {
    AtomicReference<List<Definition>> definitions = new AtomicReference<>(List.of());
    return new DefinitionStore() {
      @Override
      public List<Definition> read() {
        return Objects.requireNonNull(definitions.get());
      }

      @Override
      public void update(UnaryOperator<List<Definition>> change) {
        definitions.updateAndGet(change);
      }
    };
  }
}
