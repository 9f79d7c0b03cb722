package dev.weir.pipeline.target.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.connector.kafka.client.KafkaCluster;
import dev.weir.pipeline.plan.RefusedException;
import dev.weir.testing.TestBroker;
import dev.weir.testing.TestSql;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.flink.api.connector.sink2.Committer;
import org.apache.flink.connector.kafka.sink.KafkaCommittable;
import org.apache.flink.connector.kafka.sink.internal.FlinkKafkaInternalProducer;
import org.apache.flink.connector.kafka.sink.internal.KafkaCommitter;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class CheckedCommitterTest {
  private final Map<String, String> client =
      Map.of(
          "bootstrap.servers", TestBroker.shared().bootstrapServers(),
          "key.serializer", ByteArraySerializer.class.getName(),
          "value.serializer", ByteArraySerializer.class.getName());
  private final String id = TestSql.uniqueName();
  private final List<String> signals = new ArrayList<>();

  @Test
  void aTransactionThatTheBrokerHasForgottenCountsAsCommitted() throws Exception {
    commit(new KafkaCommittable(7, (short) 0, id, null));
    assertThat(signals).containsExactly("signalAlreadyCommitted");
  }

  @Test
  void anAbortedTransactionIsNotPassedOver() {
    KafkaCommittable saved;
    try (var producer = new FlinkKafkaInternalProducer<byte[], byte[]>(properties(), id)) {
      producer.initTransactions();
      producer.beginTransaction();
      TestBroker.join(
          producer.send(TestSql.record(TestSql.emptyTopic(1, Map.of()), 0, null, "{}")));
      saved = new KafkaCommittable(producer.getProducerId(), producer.getEpoch(), id, null);
      producer.abortTransaction();
    }
    assertThatThrownBy(() -> commit(saved))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("aborted");
  }

  @SuppressWarnings("unchecked")
  private void commit(KafkaCommittable restored) throws Exception {
    var request =
        (Committer.CommitRequest<KafkaCommittable>)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Committer.CommitRequest.class},
                (proxy, method, arguments) -> {
                  if (method.getReturnType() == void.class) {
                    signals.add(method.getName());
                  }
                  return restored;
                });
    var flink = new KafkaCommitter(properties(), id, 0, 0, false, FlinkKafkaInternalProducer::new);
    try (var committer = new CheckedCommitter(flink, new KafkaCluster(client))) {
      committer.commit(List.of(request));
    }
  }

  private Properties properties() {
    Properties properties = new Properties();
    properties.putAll(client);
    return properties;
  }
}
