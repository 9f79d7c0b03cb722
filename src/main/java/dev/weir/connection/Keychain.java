package dev.weir.connection;

import java.util.Optional;

/** A safe place for secrets. It may be absent, locked or full, and none of that is an error. */
interface Keychain {
  Optional<String> read(String account);

  /** Returns whether the secret is now kept. */
  boolean write(String account, String secret);

  void delete(String account);
}
