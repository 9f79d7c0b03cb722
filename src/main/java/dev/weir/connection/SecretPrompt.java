package dev.weir.connection;

import java.util.Optional;

/** Asks the user for a secret that Weir could not keep. */
@FunctionalInterface
public interface SecretPrompt {
  /**
   * Blocks the thread that needs the secret. One question is open at a time.
   *
   * @param owner the connection or table that needs it
   * @param what such as {@code the password in 'properties.sasl.jaas.config'}
   * @return nothing if the user declines or cannot be asked
   */
  Optional<String> ask(String owner, String what);
}
