package dev.weir.app;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import dev.weir.home.WeirHome;
import dev.weir.problem.Redactor;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogFileTest {
  @Test
  void masksSecretsInMessagesAndStackTraces(@TempDir Path dir) {
    WeirHome home = new WeirHome(dir.resolve("100%t (old)"));
    LogFile file = new LogFile(home);
    file.start();
    Logger log = new LoggerContext().getLogger("test");
    log.addAppender(file);
    Redactor.register("logged-phrase");

    log.error(
        "Sent {}",
        "logged-phrase",
        new IllegalStateException(new IOException("Bad logged-phrase")));
    file.stop();

    assertThat(home.dir().resolve("logs/weir-0.0.log"))
        .content()
        .contains("Sent ******", "Caused by: java.io.IOException: Bad ******", "\tat ")
        .doesNotContain("logged-phrase");
  }
}
