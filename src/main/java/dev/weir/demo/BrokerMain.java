package dev.weir.demo;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;

/**
 * The main class of the broker's process. The broker's Scala version clashes with Flink's, so its
 * jars are not there at compile time and are reached by reflection.
 */
final class BrokerMain {
  static final String READY = "ready";

  private static final Duration SIGNAL_GRACE = Duration.ofSeconds(3);

  private BrokerMain() {}

  /** Takes the path of the broker's properties, and prints {@link #READY} once it serves. */
  @SuppressWarnings("CatchAndPrintStackTrace") // Standard error is the broker's log.
  public static void main(String[] args) {
    PrintStream parent = System.out;
    System.setOut(System.err);
    new Thread(() -> haltAtEndOf(System.in), "parent-watch").start();
    // Ctrl-C reaches both processes. The parent must hear of it first, or it would report a crash.
    Runtime.getRuntime()
        .addShutdownHook(new Thread(() -> LockSupport.parkNanos(SIGNAL_GRACE.toNanos())));
    try {
      formatStorage(args[0]);
      startBroker(Path.of(args[0]));
      parent.println(READY);
    } catch (IOException | ReflectiveOperationException | LinkageError e) {
      e.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
  }

  /** The parent never writes to this pipe, and the system closes it however the parent ends. */
  private static void haltAtEndOf(InputStream fromParent) {
    try {
      fromParent.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      System.err.println("Lost the parent process: " + e);
    }
    Runtime.getRuntime().halt(0);
  }

  private static void formatStorage(String config) throws ReflectiveOperationException {
    String[] command = {"format", "--config", config, "--cluster-id", Uuid.randomUuid().toString()};
    Class.forName("kafka.tools.StorageTool")
        .getMethod("execute", String[].class, PrintStream.class)
        .invoke(null, command, System.err);
  }

  private static void startBroker(Path configFile)
      throws IOException, ReflectiveOperationException {
    Properties properties = new Properties();
    try (Reader in = Files.newBufferedReader(configFile)) {
      properties.load(in);
    }
    Class<?> configType = Class.forName("kafka.server.KafkaConfig");
    Object config = configType.getMethod("fromProps", Properties.class).invoke(null, properties);
    Class<?> serverType = Class.forName("kafka.server.KafkaRaftServer");
    Object server =
        serverType.getConstructor(configType, Time.class).newInstance(config, Time.SYSTEM);
    serverType.getMethod("startup").invoke(server);
  }
}
