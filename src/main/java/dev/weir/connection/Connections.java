package dev.weir.connection;

import dev.weir.home.StoredFile;
import dev.weir.home.WeirHome;
import dev.weir.problem.ProblemException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The connections of a home. Every call sees what other processes have saved. */
public final class Connections {
  /** One with a {@code process} exists only as long as that process runs. */
  private record Entry(Connection connection, @Nullable String process) {
    Entry {
      Objects.requireNonNull(connection);
    }

    boolean isNamed(String name) {
      return connection.name().equals(name);
    }
  }

  private record Saved(List<Entry> entries) {
    Saved {
      entries = List.copyOf(entries);
    }
  }

  private final WeirHome home;
  private final Secrets secrets;
  private final StoredFile<Saved> file;
  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();

  public Connections(WeirHome home, Secrets secrets) {
    this.home = home;
    this.secrets = secrets;
    this.file = home.file("connections.json", 1, Saved.class, new Saved(List.of()));
  }

  /** In order of name. */
  public List<Connection> list() {
    return living(file.read()).stream()
        .map(Entry::connection)
        .sorted(Comparator.comparing(Connection::name, String.CASE_INSENSITIVE_ORDER))
        .toList();
  }

  public Optional<Connection> find(String name) {
    return list().stream().filter(connection -> connection.name().equals(name)).findFirst();
  }

  /** Like {@link #save}, but refuses a name that is taken. */
  public void add(Connection connection, Consumer<String> notices) {
    if (find(connection.name()).isPresent()) {
      throw taken(connection.name());
    }
    save(connection, notices);
  }

  /** Adds the connection, or replaces the one of its name. Typed secrets are sealed first. */
  public void save(Connection connection, Consumer<String> notices) {
    replace(connection.name(), connection, notices);
  }

  /** Saves a connection that was known as {@code oldName}; its secrets follow a change of name. */
  public void replace(String oldName, Connection connection, Consumer<String> notices) {
    String name = connection.name();
    boolean renamed = !name.equals(oldName);
    // Sealing overwrites the secrets of that name, so whatever can refuse does so first.
    if (find(name).isPresent() && renamed) {
      throw taken(name);
    }
    Connection sealed =
        new Connection(
            name, secrets.seal(name, connection.options(), notices), connection.colour());
    change(
        entries -> {
          String process =
              entries.stream()
                  .filter(e -> e.isNamed(oldName))
                  .findFirst()
                  .map(Entry::process)
                  .orElse(null);
          entries.removeIf(entry -> entry.isNamed(oldName) || entry.isNamed(name));
          entries.add(new Entry(sealed, process));
        });
    secrets.forgetUnused(name, sealed.options());
    if (renamed) {
      secrets.forget(oldName);
    }
  }

  /**
   * Adds a connection, which must hold no secret, for as long as this process runs.
   *
   * @return its name, which gets a number if the wanted one is taken
   */
  public String addWhileRunning(Connection connection) {
    String process = home.processId();
    List<Entry> after =
        change(
            entries -> {
              List<String> taken = entries.stream().map(e -> e.connection().name()).toList();
              String name = freeName(connection.name(), taken);
              entries.add(
                  new Entry(
                      new Connection(name, connection.options(), connection.colour()), process));
            });
    return after.get(after.size() - 1).connection().name();
  }

  /** Takes away what {@link #addWhileRunning} added, whatever it is called by now. */
  public void removeAddedWhileRunning() {
    String process = home.processId();
    change(entries -> entries.removeIf(entry -> process.equals(entry.process())));
  }

  public void remove(String name) {
    change(entries -> entries.removeIf(entry -> entry.isNamed(name)));
    secrets.forget(name);
  }

  /**
   * Runs after each change made through this object, on the thread that made it. A new secret
   * leaves the options as they were, so equal options do not mean that nothing changed.
   */
  public void onChange(Runnable listener) {
    listeners.add(listener);
  }

  /** The wanted name, or the first of wanted_2, wanted_3 and so on that is not taken. */
  public static String freeName(String wanted, List<String> taken) {
    String name = wanted;
    for (int number = 2; taken.contains(name); number++) {
      name = wanted + "_" + number;
    }
    return name;
  }

  private static ProblemException taken(String name) {
    return new ProblemException("A connection named `" + name + "` already exists.");
  }

  private List<Entry> change(Consumer<List<Entry>> edit) {
    Saved after =
        file.update(
            saved -> {
              List<Entry> entries = new ArrayList<>(living(saved));
              edit.accept(entries);
              return new Saved(entries);
            });
    listeners.forEach(Runnable::run);
    return after.entries();
  }

  private List<Entry> living(Saved saved) {
    return saved.entries().stream()
        .filter(entry -> entry.process() == null || home.isRunning(entry.process()))
        .toList();
  }
}
