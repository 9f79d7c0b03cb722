package dev.weir.connection;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Stands in for the operating system's keychain. */
final class MemoryKeychain implements Keychain {
  final Map<String, String> entries = new HashMap<>();
  boolean writable = true;

  @Override
  public Optional<String> read(String account) {
    return Optional.ofNullable(entries.get(account));
  }

  @Override
  public boolean write(String account, String secret) {
    if (writable) {
      entries.put(account, secret);
    }
    return writable;
  }

  @Override
  public void delete(String account) {
    entries.remove(account);
  }
}
