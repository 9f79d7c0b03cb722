package dev.weir.connection;

import com.github.javakeyring.Keyring;
import com.github.javakeyring.PasswordAccessException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The operating system's keychain, opened on first use. {@code WEIR_KEYCHAIN=off} leaves it be. */
final class SystemKeychain implements Keychain {
  private static final Logger LOG = LoggerFactory.getLogger(SystemKeychain.class);
  private static final String SWITCH = "WEIR_KEYCHAIN";
  private static final String SERVICE = "Weir";
  private static final Duration PROBE_TIMEOUT = Duration.ofSeconds(5);

  /** Long enough for the user to answer the system's own request to unlock. */
  private static final Duration ACCESS_TIMEOUT = Duration.ofSeconds(60);

  private interface Access<T> {
    T apply(Keyring keyring) throws PasswordAccessException;
  }

  private boolean probed;
  private @Nullable Keyring keyring;

  @Override
  public Optional<String> read(String account) {
    return access(keyring -> keyring.getPassword(SERVICE, account));
  }

  @Override
  public boolean write(String account, String secret) {
    return access(
            keyring -> {
              keyring.setPassword(SERVICE, account, secret);
              // Some backends report nothing when a write fails.
              return secret.equals(keyring.getPassword(SERVICE, account));
            })
        .orElse(false);
  }

  @Override
  public void delete(String account) {
    access(
        keyring -> {
          keyring.deletePassword(SERVICE, account);
          return true;
        });
  }

  private synchronized <T> Optional<T> access(Access<T> access) {
    if (!probed && !"off".equals(System.getProperty(SWITCH, System.getenv(SWITCH)))) {
      keyring = within(PROBE_TIMEOUT, () -> Keyring.create()).orElse(null);
    }
    probed = true;
    return Optional.ofNullable(keyring)
        .flatMap(open -> within(ACCESS_TIMEOUT, () -> access.apply(open)));
  }

  /** A backend can hang for good, so each call gets a thread that may be left behind. */
  private <T> Optional<T> within(Duration timeout, Callable<T> call) {
    FutureTask<T> task = new FutureTask<>(call);
    Thread thread = new Thread(task, "weir-keychain");
    thread.setDaemon(true);
    thread.start();
    try {
      return Optional.ofNullable(task.get(timeout.toMillis(), TimeUnit.MILLISECONDS));
    } catch (ExecutionException e) {
      LOG.info("The keychain is absent or refused: {}", e.getMessage());
      return Optional.empty();
    } catch (TimeoutException e) {
      LOG.info("The keychain does not answer, and is left alone from now on");
      keyring = null;
      return Optional.empty();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    } finally {
      task.cancel(true);
    }
  }
}
