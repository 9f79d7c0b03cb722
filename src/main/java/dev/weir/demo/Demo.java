package dev.weir.demo;

import dev.weir.connection.Connection;
import dev.weir.connection.Connections;
import dev.weir.connection.PaimonCatalogType;
import dev.weir.connector.paimon.Lake;
import dev.weir.home.WeirHome;
import dev.weir.problem.Cancellation;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/**
 * A local broker with sample topics that keep flowing, and a lake. Their connections are seen by
 * every process on the same home, and go when the demo does, even if this process is killed.
 */
public final class Demo implements AutoCloseable {
  private static final String NAME = "demo";
  private static final String COLOUR = "#30a46c";

  /** A demo left running for days must not fill the disk. */
  private static final Map<String, String> BROKER_SETTINGS =
      Map.of(
          "log.segment.bytes", Integer.toString(16 << 20),
          "log.retention.bytes", Integer.toString(32 << 20));

  private final LocalBroker broker;
  private final Traffic traffic;
  private final String catalog;
  private final String lakeCatalog;
  private final CompletableFuture<?> ended;

  private Demo(
      LocalBroker broker, Traffic traffic, Lake lake, Path paymentSchema, Connections connections) {
    this.broker = broker;
    this.traffic = traffic;
    Map<String, String> options = new LinkedHashMap<>();
    options.put(Connection.TYPE, "kafka");
    options.put("properties.bootstrap.servers", broker.bootstrapServers());
    options.put("format", "json");
    options.put(
        "topic." + PaymentFeed.TOPIC + ".value.schema-file",
        paymentSchema.toAbsolutePath().toString());
    this.catalog = connections.addWhileRunning(new Connection(NAME, options, COLOUR));
    this.lakeCatalog =
        connections.addWhileRunning(
            new Connection(
                catalog + "_lake",
                Map.of(Connection.TYPE, PaimonCatalogType.NAME, Lake.WAREHOUSE, lake.address()),
                COLOUR));
    this.ended =
        broker
            .onExit()
            .thenRun(
                () -> {
                  traffic.close();
                  connections.removeAddedWhileRunning();
                });
  }

  /** Blocks for a few seconds, until the topics are filled and the connection is added. */
  public static Demo start(WeirHome home, Connections connections, Cancellation cancellation) {
    // The process's own folder is removed with it.
    Lake lake =
        Lake.of(
            Map.of(Lake.WAREHOUSE, home.tempDir().resolve("lake-" + UUID.randomUUID()).toString()));
    CompletableFuture<Void> filled = CompletableFuture.runAsync(() -> DemoLake.fill(lake));
    Path paymentSchema = PaymentFeed.writeSchema(home.tempDir());
    LocalBroker broker = LocalBroker.start(home, BROKER_SETTINGS, List.of(), cancellation);
    Traffic traffic = new Traffic(broker.bootstrapServers(), paymentSchema);
    try {
      traffic.start(cancellation);
      lake.call(filled::get);
      cancellation.throwIfCancelled();
      return new Demo(broker, traffic, lake, paymentSchema, connections);
    } catch (RuntimeException e) {
      traffic.close();
      broker.close();
      throw e;
    }
  }

  /** {@code demo}, or {@code demo_2} and so on where that name is taken. */
  public String catalog() {
    return catalog;
  }

  /** The Paimon lake beside it: {@code demo_lake}. */
  public String lakeCatalog() {
    return lakeCatalog;
  }

  public String bootstrapServers() {
    return broker.bootstrapServers();
  }

  /** Waits until the broker has ended and the connection is gone. */
  public void awaitEnd() {
    ended.join();
  }

  @Override
  public void close() {
    traffic.close();
    broker.close();
    awaitEnd();
  }
}
