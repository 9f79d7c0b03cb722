package dev.weir.catalog;

import static dev.weir.catalog.Browsing.bytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.connector.kafka.client.KafkaCluster;
import dev.weir.connector.kafka.client.TopicProducer;
import dev.weir.schema.Position;
import dev.weir.testing.SecuredBroker;
import dev.weir.testing.TestBroker;
import dev.weir.testing.TestSql;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.acl.AclOperation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutgoingTest {
  private final TestBroker broker = TestBroker.shared();
  @TempDir Path home;

  private static Outgoing message(Browsing browsing, String topic, String key, String value) {
    return new Outgoing(browsing.topic(topic), null, bytes(key), bytes(value), List.of());
  }

  @Test
  void aKeyGoesWhereKafkasOwnProducerPutsIt() {
    String topic = TestSql.emptyTopic(11, Map.of());
    try (Browsing browsing = new Browsing(home, broker)) {
      for (String key : List.of("", "user-7", "é")) {
        int expected =
            broker
                .send(List.of(new ProducerRecord<>(topic, bytes(key), bytes("x"))))
                .get(0)
                .partition();
        assertThat(message(browsing, topic, key, null).send().partition()).isEqualTo(expected);
      }
    }
  }

  @Test
  void aConnectionThatHasBecomeReadOnlyRefuses() {
    String topic = TestSql.emptyTopic(1, Map.of());
    try (Browsing browsing = new Browsing(home, broker)) {
      Outgoing prepared = message(browsing, topic, null, "x");
      Map<String, String> locked = new HashMap<>(Browsing.optionsFor(broker.bootstrapServers()));
      locked.put("read-only", "true");
      browsing.connect(Browsing.CATALOG, locked);

      assertThatThrownBy(prepared::send).hasMessageContaining("read-only");
      assertThatThrownBy(() -> message(browsing, topic, null, "x"))
          .hasMessageContaining("read-only");
      assertThat(broker.read(topic)).isEmpty();
    }
  }

  @Test
  void notEvenTheProducerCreatesATopic() {
    String missing = TestSql.uniqueName();
    Map<String, String> client =
        Map.of("bootstrap.servers", broker.bootstrapServers(), "max.block.ms", "1500");
    try (var producer = new TopicProducer(new KafkaCluster(client), missing)) {
      Throwable failure =
          producer
              .send(new ProducerRecord<>(missing, bytes("x")))
              .handle((stored, problem) -> problem)
              .join();

      assertThat(producer.explain(failure)).hasMessageContaining("no longer exists");
    }
    assertThat(TestBroker.join(broker.admin().listTopics().names())).doesNotContain(missing);
  }

  @Test
  void theBrokersRefusalIsExplained() {
    SecuredBroker secured = TestBroker.secured();
    String topic = TestSql.uniqueName();
    secured.createTopic(topic, 1, Map.of("max.message.bytes", "1000"));
    try (Browsing browsing = new Browsing(home, secured.newUser(topic))) {
      secured.allow(topic, topic, AclOperation.DESCRIBE, AclOperation.READ);
      assertThatThrownBy(message(browsing, topic, null, "x")::send)
          .hasMessageContaining("not authorised to write to topic");

      secured.allow(topic, topic, AclOperation.WRITE);
      assertThatThrownBy(message(browsing, topic, null, "x".repeat(2000))::send)
          .hasMessageContaining("larger than");
      assertThat(message(browsing, topic, null, "x").send()).isEqualTo(new Position(0, 0));
    }
  }
}
