package dev.weir.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.home.WeirHome;
import dev.weir.problem.Cancellation;
import dev.weir.problem.ProblemException;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;
import org.slf4j.LoggerFactory;

/** A single-node Kafka broker on loopback, in a child process that ends when this process does. */
public final class LocalBroker implements AutoCloseable {
  public static final String HOST = "127.0.0.1";
  public static final InetAddress LOOPBACK = loopback();

  private static final int START_TIMEOUT_SECONDS = 120;
  private static final List<String> JVM_OPTIONS =
      List.of(
          "-Xmx1g",
          "-XX:+UseSerialGC",
          "-XX:TieredStopAtLevel=1",
          "-XX:-UsePerfData",
          "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn");

  private final Process process;
  private final Path dir;
  private final String bootstrapServers;

  private LocalBroker(Process process, Path dir, String bootstrapServers) {
    this.process = process;
    this.dir = dir;
    this.bootstrapServers = bootstrapServers;
  }

  /**
   * Returns once the broker serves. Its data lives in the home's scratch folder.
   *
   * @param extra broker properties; {@code listeners} adds to the PLAINTEXT and CONTROLLER ones
   * @param jvmOptions further options for its JVM
   */
  public static LocalBroker start(
      WeirHome home,
      Map<String, String> extra,
      List<String> jvmOptions,
      Cancellation cancellation) {
    try {
      Path dir = Files.createTempDirectory(home.tempDir(), "broker-");
      String address = HOST + ":" + freePort();
      Path config = dir.resolve("server.properties");
      try (Writer out = Files.newBufferedWriter(config)) {
        settings(dir, address, extra).store(out, null);
      }
      Process process =
          new ProcessBuilder(command(config, jvmOptions))
              .redirectError(logIn(dir).toFile())
              .start();
      LocalBroker broker = new LocalBroker(process, dir, address);
      broker.awaitReady(cancellation);
      return broker;
    } catch (IOException e) {
      throw new ProblemException("Cannot start the local Kafka broker: " + e.getMessage(), e);
    }
  }

  /** A loopback port that was free a moment ago. */
  public static int freePort() {
    try (ServerSocket socket = new ServerSocket(0, 1, LOOPBACK)) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String bootstrapServers() {
    return bootstrapServers;
  }

  /** Completes when the broker's process has ended, for whatever reason. */
  public CompletableFuture<?> onExit() {
    return process.onExit();
  }

  /** Its data is thrown away, so there is nothing that an orderly shutdown would save. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
    FileUtils.deleteQuietly(dir.toFile());
  }

  @SuppressWarnings("AddressSelection") // A literal has only one address.
  private static InetAddress loopback() {
    try {
      return InetAddress.getByName(HOST);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Properties settings(Path dir, String address, Map<String, String> extra) {
    String controller = HOST + ":" + freePort();
    Properties settings = new Properties();
    settings.put("process.roles", "broker,controller");
    settings.put("node.id", "1");
    settings.put("controller.quorum.voters", "1@" + controller);
    settings.put("controller.listener.names", "CONTROLLER");
    settings.put("log.dirs", dir.resolve("data").toString());
    settings.put("offsets.topic.replication.factor", "1");
    settings.put("offsets.topic.num.partitions", "1");
    settings.put("transaction.state.log.replication.factor", "1");
    settings.put("transaction.state.log.min.isr", "1");
    settings.put("transaction.state.log.num.partitions", "1");
    settings.put("group.initial.rebalance.delay.ms", "0");
    settings.put("log.cleaner.dedupe.buffer.size", Integer.toString(16 << 20));
    // A lone broker that is fenced, as after a laptop's sleep, has nobody to hand over to.
    settings.put("broker.session.timeout.ms", "600000");
    settings.putAll(extra);
    settings.merge(
        "listeners",
        "PLAINTEXT://" + address + ",CONTROLLER://" + controller,
        (added, own) -> own + "," + added);
    return settings;
  }

  private static List<String> command(Path config, List<String> jvmOptions) {
    Path weir = ownLocation();
    Path jars = weir.resolveSibling("broker");
    if (!Files.isDirectory(jars)) {
      throw new ProblemException(
          "The Kafka broker's jars are missing from " + jars + ". Build Weir with `mvn package`.");
    }
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(JVM_OPTIONS);
    command.addAll(jvmOptions);
    command.addAll(List.of("-cp", jars + File.separator + "*" + File.pathSeparator + weir));
    command.addAll(List.of(BrokerMain.class.getName(), config.toString()));
    return command;
  }

  private static Path ownLocation() {
    try {
      return Path.of(LocalBroker.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  private void awaitReady(Cancellation cancellation) throws IOException {
    // Ending the process ends its output, and with that the wait.
    CompletableFuture<Boolean> giveUp =
        new CompletableFuture<Boolean>()
            .completeOnTimeout(true, START_TIMEOUT_SECONDS, TimeUnit.SECONDS);
    cancellation.onCancel(() -> giveUp.complete(true));
    var unused =
        giveUp.thenAccept(
            stop -> {
              if (stop) {
                process.toHandle().destroyForcibly();
              }
            });
    BufferedReader output = process.inputReader(UTF_8);
    if (output.lines().anyMatch(BrokerMain.READY::equals) && giveUp.complete(false)) {
      return;
    }
    String log = new String(Files.readAllBytes(logIn(dir)), UTF_8);
    close();
    cancellation.throwIfCancelled();
    LoggerFactory.getLogger(LocalBroker.class).error("The broker's log:\n{}", log);
    throw new ProblemException(
        "The local Kafka broker did not start: "
            + log.lines()
                .filter(line -> !line.isBlank() && !line.startsWith("\t"))
                .reduce((earlier, later) -> later)
                .orElse("it gave no reason."));
  }

  private static Path logIn(Path dir) {
    return dir.resolve("broker.log");
  }
}
