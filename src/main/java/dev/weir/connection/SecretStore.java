package dev.weir.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.home.StoredFile;
import dev.weir.home.WeirHome;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Keeps secrets in the keychain where it can, and otherwise in memory. */
final class SecretStore {
  /** A keychain cannot be listed, so the names of what it holds are kept in a file. */
  private record Index(List<String> names) {
    Index {
      names = List.copyOf(names);
    }

    Index with(String name) {
      return new Index(Stream.concat(names.stream(), Stream.of(name)).distinct().toList());
    }

    Index without(String name) {
      return new Index(names.stream().filter(other -> !other.equals(name)).toList());
    }
  }

  private final Keychain keychain;
  private final StoredFile<Index> index;
  private final String homeId;
  private final Map<SecretName, String> forThisRun = new ConcurrentHashMap<>();

  SecretStore(WeirHome home, Keychain keychain) {
    this.keychain = keychain;
    this.index = home.file("keychain-index.json", 1, Index.class, new Index(List.of()));
    this.homeId = UUID.nameUUIDFromBytes(home.dir().toString().getBytes(UTF_8)).toString();
  }

  Optional<String> get(SecretName name) {
    return Optional.ofNullable(forThisRun.get(name))
        .or(() -> isIndexed(name) ? keychain.read(account(name)) : Optional.empty());
  }

  /** Returns whether the secret outlasts this run. */
  boolean put(SecretName name, String secret) {
    if (keychain.write(account(name), secret)) {
      index.update(names -> names.with(name.id()));
      forThisRun.remove(name);
      return true;
    }
    // An older value must not come back at the next start.
    remove(name::equals);
    forThisRun.put(name, secret);
    return false;
  }

  void remove(Predicate<SecretName> unwanted) {
    forThisRun.keySet().removeIf(unwanted);
    for (SecretName name :
        index.read().names().stream().map(SecretName::new).filter(unwanted).toList()) {
      keychain.delete(account(name));
      index.update(names -> names.without(name.id()));
    }
  }

  private boolean isIndexed(SecretName name) {
    return index.read().names().contains(name.id());
  }

  /** Two homes may each have a connection of the same name. */
  private String account(SecretName name) {
    return name.id() + "@" + homeId;
  }
}
