package dev.weir.testing;

import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;

/** Keeps tests away from the developer's keychain even when an IDE, not Maven, runs them. */
public final class KeychainGuard implements LauncherSessionListener {
  @Override
  public void launcherSessionOpened(LauncherSession session) {
    System.setProperty("WEIR_KEYCHAIN", "off");
  }
}
