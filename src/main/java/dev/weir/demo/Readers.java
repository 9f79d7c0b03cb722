package dev.weir.demo;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Consumer groups for the sample topics. They work in bursts, so their lag rises and falls. */
final class Readers implements AutoCloseable {
  /** A member that commits all it has read once in each period. */
  private record Member(String group, String client, List<String> topics, Duration period) {}

  private static final List<String> ORDERS = List.of(OrderFeed.TOPIC);
  private static final List<Member> MEMBERS =
      List.of(
          new Member("fulfilment", "packer-1", ORDERS, Duration.ofSeconds(13)),
          new Member("fulfilment", "packer-2", ORDERS, Duration.ofSeconds(21)),
          new Member(
              "analytics",
              "dashboard",
              List.of(OrderFeed.TOPIC, ClickFeed.TOPIC),
              Duration.ofSeconds(4)));
  private static final Duration POLL = Duration.ofMillis(500);

  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          BasicThreadFactory.builder().namingPattern("weir-demo-reader-%d").daemon(true).build());
  private final String servers;

  Readers(String servers) {
    this.servers = servers;
  }

  void start() {
    MEMBERS.forEach(member -> threads.execute(() -> read(member)));
  }

  private void read(Member member) {
    Map<String, Object> config =
        Map.of(
            "bootstrap.servers",
            servers,
            "group.id",
            member.group(),
            "client.id",
            member.client(),
            "auto.commit.interval.ms",
            (int) member.period().toMillis());
    Consumer<byte[], byte[]> consumer =
        new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    try {
      consumer.subscribe(member.topics());
      boolean committed = false;
      while (!threads.isShutdown()) {
        // A group has no lag to show until its first commit.
        if (!consumer.poll(POLL).isEmpty() && !committed) {
          consumer.commitAsync();
          committed = true;
        }
      }
    } catch (InterruptException closing) {
      // An interrupted consumer would throw half-way through closing.
      boolean unusedInterrupt = Thread.interrupted();
    } finally {
      consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }
}
