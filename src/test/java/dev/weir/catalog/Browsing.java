package dev.weir.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.connection.Connection;
import dev.weir.home.WeirHome;
import dev.weir.testing.TestBroker;
import dev.weir.workspace.Workspace;
import java.nio.file.Path;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A workspace with one Kafka connection, as the explorer's tests need it. */
public final class Browsing implements AutoCloseable {
  public static final String CATALOG = "shop";

  public final Workspace workspace;
  public final Explorer explorer;

  public Browsing(Path home, TestBroker broker) {
    this(home, optionsFor(broker.bootstrapServers()));
  }

  public Browsing(Path home, Map<String, String> options) {
    workspace = Workspace.open(new WeirHome(home));
    explorer = new Explorer(workspace.home(), workspace.catalogs());
    connect(CATALOG, options);
  }

  public static Map<String, String> optionsFor(String servers) {
    return Map.of("type", "kafka", "properties.bootstrap.servers", servers);
  }

  public void connect(String name, Map<String, String> options) {
    workspace.connections().save(new Connection(name, options, null), notice -> {});
  }

  public static TableName table(String topic) {
    return new TableName(CATALOG, "kafka", topic);
  }

  public TopicHandle topic(String name) {
    return explorer.topic(table(name)).orElseThrow();
  }

  /** A null key or value stays null. */
  public static ProducerRecord<byte[], byte[]> message(
      String topic, int partition, long timestamp, String key, String value) {
    return new ProducerRecord<>(topic, partition, timestamp, bytes(key), bytes(value));
  }

  public static byte[] bytes(String text) {
    return text == null ? null : text.getBytes(UTF_8);
  }

  @Override
  public void close() {
    workspace.close();
  }
}
