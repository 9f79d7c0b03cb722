package dev.weir.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.connection.Connection;
import dev.weir.connection.Connections;
import dev.weir.connection.Secrets;
import dev.weir.connector.kafka.client.KafkaCluster;
import dev.weir.home.WeirHome;
import dev.weir.problem.Cancellation;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoTest {
  @Test
  void servesFlowingTopicsBesideAUsersOwnDemoCatalog(@TempDir Path dir) {
    WeirHome home = new WeirHome(dir);
    Connections connections = new Connections(home, new Secrets(home));
    Connection own = new Connection("demo", Map.of("type", "generic_in_memory"), null);
    connections.save(own, notice -> {});

    try (Demo demo = Demo.start(home, connections, new Cancellation());
        Consumer<String, String> consumer =
            new KafkaConsumer<>(
                Map.<String, Object>of(
                    "bootstrap.servers", demo.bootstrapServers(), "fetch.max.wait.ms", 10),
                new StringDeserializer(),
                new StringDeserializer())) {
      assertThat(demo.catalog()).isEqualTo("demo_2");
      assertThat(connections.list())
          .extracting(Connection::name)
          .containsExactly("demo", "demo_2", "demo_2_lake");
      assertThat(consumer.listTopics())
          .containsOnlyKeys(
              "orders",
              "clickstream",
              "payments",
              "customers",
              "shop.inventory.products",
              "app_logs");
      assertThat(values(consumer, "customers")).containsNull();
      assertThat(values(consumer, "shop.inventory.products"))
          .containsNull()
          .anyMatch(value -> value != null && value.contains("\"op\":\"d\""));
      assertThat(values(consumer, "app_logs"))
          .anyMatch(value -> value.startsWith("["))
          .anyMatch(value -> value.contains("Pause Full"));

      await().until(() -> groups(demo).containsAll(List.of("analytics", "fulfilment")));

      TopicPartition orders = new TopicPartition("orders", 0);
      long end = consumer.endOffsets(List.of(orders)).get(orders);
      await().until(() -> consumer.endOffsets(List.of(orders)).get(orders) > end);
    }

    assertThat(connections.list()).containsExactly(own);
  }

  private static List<String> groups(Demo demo) {
    try (var cluster = new KafkaCluster(Map.of("bootstrap.servers", demo.bootstrapServers()))) {
      return cluster.groups();
    }
  }

  private static List<String> values(Consumer<String, String> consumer, String topic) {
    TopicPartition first = new TopicPartition(topic, 0);
    consumer.assign(List.of(first));
    consumer.seekToBeginning(List.of(first));
    long end = consumer.endOffsets(List.of(first)).get(first);
    List<String> values = new ArrayList<>();
    while (consumer.position(first) < end) {
      for (ConsumerRecord<String, String> message : consumer.poll(Duration.ofSeconds(1))) {
        values.add(message.value());
      }
    }
    return values;
  }
}
