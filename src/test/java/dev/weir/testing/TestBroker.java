package dev.weir.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import dev.weir.demo.LocalBroker;
import dev.weir.home.WeirHome;
import dev.weir.problem.Cancellation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * A real Kafka broker for tests. It creates topics on demand, as many real clusters do, takes
 * messages of up to 32 MB and compacts within moments.
 */
public class TestBroker implements AutoCloseable {
  private static final int MESSAGE_LIMIT = 32 << 20;

  private static TestBroker shared;
  private static SecuredBroker secured;

  private final LocalBroker broker;
  private Admin admin;
  private Producer<byte[], byte[]> producer;

  TestBroker(Map<String, String> extraProperties, List<String> jvmOptions) {
    Map<String, String> properties = new HashMap<>();
    properties.put("auto.create.topics.enable", "true");
    properties.put("message.max.bytes", Integer.toString(MESSAGE_LIMIT));
    properties.put("log.cleaner.backoff.ms", "100");
    properties.put("log.cleaner.min.cleanable.ratio", "0.01");
    // Tests write messages with timestamps long past.
    properties.put("log.retention.ms", "-1");
    properties.putAll(extraProperties);
    broker = LocalBroker.start(WeirHome.locate(), properties, jvmOptions, new Cancellation());
  }

  /** One for the whole test run, which ends with it. Give each test topics of its own. */
  public static synchronized TestBroker shared() {
    if (shared == null) {
      shared = start(Map.of());
    }
    return shared;
  }

  /** One for the whole test run, with TLS, SASL and access control. */
  public static synchronized SecuredBroker secured() {
    if (secured == null) {
      secured = SecuredBroker.start();
    }
    return secured;
  }

  /** A broker of the caller's own, to be closed. */
  public static TestBroker start(Map<String, String> extraProperties) {
    return new TestBroker(extraProperties, List.of());
  }

  /** The plain listener, on which everything is allowed. */
  public String bootstrapServers() {
    return broker.bootstrapServers();
  }

  /** Belongs to the broker: do not close it. */
  public synchronized Admin admin() {
    if (admin == null) {
      admin = Admin.create(Map.of("bootstrap.servers", bootstrapServers(), "retry.backoff.ms", 10));
    }
    return admin;
  }

  public void createTopic(String name, int partitions) {
    createTopic(name, partitions, Map.of());
  }

  /** Returns once every partition can be read. */
  public void createTopic(String name, int partitions, Map<String, String> config) {
    join(
        admin()
            .createTopics(List.of(new NewTopic(name, partitions, (short) 1).configs(config)))
            .all());
    Map<TopicPartition, OffsetSpec> ends =
        IntStream.range(0, partitions)
            .boxed()
            .collect(Collectors.toMap(p -> new TopicPartition(name, p), p -> OffsetSpec.latest()));
    await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(10))
        .atMost(Duration.ofMinutes(1))
        .ignoreExceptions()
        .until(() -> admin().listOffsets(ends).all().get().size() == partitions);
  }

  /** Sends values without keys; a null is a tombstone. A missing topic gets one partition. */
  public List<RecordMetadata> send(String topic, String... values) {
    return send(
        Arrays.stream(values)
            .map(
                v ->
                    new ProducerRecord<byte[], byte[]>(topic, v == null ? null : v.getBytes(UTF_8)))
            .toList());
  }

  /** Returns once the broker has them all. */
  public List<RecordMetadata> send(List<ProducerRecord<byte[], byte[]>> records) {
    Producer<byte[], byte[]> sender = producer();
    List<Future<RecordMetadata>> sent = records.stream().map(sender::send).toList();
    sender.flush();
    return sent.stream().map(TestBroker::join).toList();
  }

  /** Every message of a topic, each partition in order. */
  public List<ConsumerRecord<byte[], byte[]>> read(String topic) {
    Map<String, Object> config =
        Map.of("bootstrap.servers", bootstrapServers(), "fetch.max.wait.ms", 10);
    try (var consumer =
        new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      List<TopicPartition> partitions =
          consumer.partitionsFor(topic).stream()
              .map(p -> new TopicPartition(topic, p.partition()))
              .toList();
      consumer.assign(partitions);
      consumer.seekToBeginning(partitions);
      Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
      List<ConsumerRecord<byte[], byte[]>> messages = new ArrayList<>();
      while (partitions.stream().anyMatch(p -> consumer.position(p) < ends.get(p))) {
        consumer.poll(Duration.ofMillis(50)).forEach(messages::add);
      }
      return messages;
    }
  }

  /** Commits offsets, by partition, for a group that has no members. */
  public void commit(String group, String topic, Map<Integer, Long> offsets) {
    Map<TopicPartition, OffsetAndMetadata> commits = new HashMap<>();
    offsets.forEach(
        (p, offset) -> commits.put(new TopicPartition(topic, p), new OffsetAndMetadata(offset)));
    join(admin().alterConsumerGroupOffsets(group, commits).all());
  }

  /** A producer of the caller's own, for transactions or compression. */
  public Producer<byte[], byte[]> newProducer(Map<String, ?> extraConfig) {
    Map<String, Object> config = new HashMap<>();
    config.put("bootstrap.servers", bootstrapServers());
    config.put("max.request.size", MESSAGE_LIMIT);
    config.put("buffer.memory", 2L * MESSAGE_LIMIT);
    config.put("retry.backoff.ms", 10);
    // A retry on a partition that is still being created must not reorder messages.
    config.put("max.in.flight.requests.per.connection", 1);
    config.putAll(extraConfig);
    return new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
  }

  private synchronized Producer<byte[], byte[]> producer() {
    if (producer == null) {
      producer = newProducer(Map.of("batch.size", 128 << 10));
    }
    return producer;
  }

  /** Waits for the result of an admin or producer call. */
  public static <T> T join(Future<T> call) {
    try {
      return call.get(2, TimeUnit.MINUTES);
    } catch (ExecutionException | InterruptedException | TimeoutException e) {
      throw new IllegalStateException("The test broker did not do as asked", e);
    }
  }

  @Override
  public synchronized void close() {
    if (producer != null) {
      producer.close(Duration.ZERO);
    }
    if (admin != null) {
      admin.close(Duration.ZERO);
    }
    broker.close();
  }
}
