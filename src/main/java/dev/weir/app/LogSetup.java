package dev.weir.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.LayoutBase;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import ch.qos.logback.core.rolling.RollingFileAppender;
import ch.qos.logback.core.rolling.SizeAndTimeBasedRollingPolicy;
import ch.qos.logback.core.spi.ContextAwareBase;
import ch.qos.logback.core.status.NopStatusListener;
import ch.qos.logback.core.util.FileSize;
import dev.weir.home.WeirHome;
import dev.weir.problem.ProblemException;
import dev.weir.problem.Redactor;
import java.nio.file.Path;

/**
 * Sends the log to the home's {@code logs} folder with secrets masked, and never to the terminal.
 * Logback finds this class as a service, which starts much faster than an XML file.
 */
public final class LogSetup extends ContextAwareBase implements Configurator {
  @Override
  public ExecutionStatus configure(LoggerContext context) {
    context.getStatusManager().add(new NopStatusListener());
    String wanted = System.getProperty("weir.log");
    Logger root = context.getLogger(Logger.ROOT_LOGGER_NAME);
    root.setLevel(Level.toLevel(wanted, Level.WARN));
    context.getLogger("dev.weir").setLevel(Level.toLevel(wanted, Level.INFO));
    try {
      root.addAppender(fileAppender(context, WeirHome.locate().subdirectory("logs")));
    } catch (ProblemException e) {
      // Whatever next needs the home tells the user why it cannot be written.
      root.setLevel(Level.OFF);
    }
    return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
  }

  static RollingFileAppender<ILoggingEvent> fileAppender(LoggerContext context, Path dir) {
    LayoutWrappingEncoder<ILoggingEvent> encoder = new LayoutWrappingEncoder<>();
    encoder.setContext(context);
    encoder.setCharset(UTF_8);
    encoder.setLayout(new RedactedLine());
    encoder.start();

    RollingFileAppender<ILoggingEvent> appender = new RollingFileAppender<>();
    appender.setContext(context);
    appender.setName("file");
    appender.setEncoder(encoder);

    // No file is ever renamed, so several processes can append to the same one.
    SizeAndTimeBasedRollingPolicy<ILoggingEvent> rolling = new SizeAndTimeBasedRollingPolicy<>();
    rolling.setContext(context);
    rolling.setParent(appender);
    rolling.setFileNamePattern(literal(dir) + "/weir-%d.%i.log");
    rolling.setMaxFileSize(FileSize.valueOf("10MB"));
    rolling.setMaxHistory(14);
    rolling.setTotalSizeCap(FileSize.valueOf("100MB"));
    rolling.setCleanHistoryOnStart(true);
    rolling.start();

    appender.setRollingPolicy(rolling);
    appender.start();
    return appender;
  }

  /** A folder's name must not be read as a pattern. */
  private static String literal(Path dir) {
    return dir.toString().replace("%", "\\%");
  }

  private static final class RedactedLine extends LayoutBase<ILoggingEvent> {
    private final long pid = ProcessHandle.current().pid();

    @Override
    public String doLayout(ILoggingEvent event) {
      String trace =
          event.getThrowableProxy() == null
              ? ""
              : ThrowableProxyUtil.asString(event.getThrowableProxy());
      return Redactor.redact(
          "%s %-5s %d [%s] %s: %s%n%s"
              .formatted(
                  event.getInstant(),
                  event.getLevel(),
                  pid,
                  event.getThreadName(),
                  event.getLoggerName(),
                  event.getFormattedMessage(),
                  trace));
    }
  }
}
