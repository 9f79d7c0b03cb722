package dev.weir.connector.kafka.client;

import dev.weir.problem.ProblemException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.kafka.clients.ApiVersions;
import org.apache.kafka.clients.ClientUtils;
import org.apache.kafka.clients.KafkaClient;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.clients.producer.internals.ProducerInterceptors;
import org.apache.kafka.clients.producer.internals.ProducerMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.internals.ClusterResourceListeners;
import org.apache.kafka.common.requests.MetadataRequest;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.common.utils.LogContext;
import org.apache.kafka.common.utils.Time;

/** Writes to one topic, in order, and never creates it. */
public final class TopicProducer implements AutoCloseable {
  /** Far above any broker's usual limit, so that the broker is the one to refuse. */
  private static final int LARGEST_MESSAGE = 64 << 20;

  private static final int PATIENCE_MILLIS = 10_000;

  private final KafkaCluster cluster;
  private final String topic;
  private final Producer<byte[], byte[]> producer;

  public TopicProducer(KafkaCluster cluster, String topic) {
    this.cluster = cluster;
    this.topic = topic;
    try {
      producer = open(new ProducerConfig(config(cluster)), topic);
    } catch (KafkaException e) {
      throw explain(e);
    } catch (InvocationTargetException e) {
      throw explain(e.getTargetException());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Kafka's producer has changed", e);
    }
  }

  private static Map<String, Object> config(KafkaCluster cluster) {
    Map<String, Object> config = new HashMap<>();
    config.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, LARGEST_MESSAGE);
    config.put(ProducerConfig.BUFFER_MEMORY_CONFIG, (long) LARGEST_MESSAGE);
    config.put(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, PATIENCE_MILLIS);
    config.putAll(cluster.properties());
    int request =
        NumberUtils.toInt(String.valueOf(config.get(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG)));
    config.putIfAbsent(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, 3 * request);
    // Longer than a delivery, so that a full buffer waits for a slow broker.
    config.putIfAbsent(ProducerConfig.MAX_BLOCK_MS_CONFIG, 4 * request);
    config.keySet().removeIf(name -> name.matches("(partitioner|transactional|interceptor)\\..*"));
    config.put(ProducerConfig.ACKS_CONFIG, "all");
    config.put(ProducerConfig.KEY_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class);
    config.put(ProducerConfig.VALUE_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class);
    return config;
  }

  /**
   * A producer asks the broker to create any topic that it misses, even one deleted a moment ago.
   * No property stops that, and the constructor that takes other metadata is not public.
   */
  @SuppressWarnings("unchecked") // Its serializers are those of bytes.
  private static Producer<byte[], byte[]> open(ProducerConfig config, String topic)
      throws ReflectiveOperationException {
    ProducerMetadata metadata = new ExistingTopic(config, topic);
    metadata.bootstrap(ClientUtils.parseAndValidateAddresses(config));
    Constructor<?> constructor =
        KafkaProducer.class.getDeclaredConstructor(
            ProducerConfig.class,
            Serializer.class,
            Serializer.class,
            ProducerMetadata.class,
            KafkaClient.class,
            ProducerInterceptors.class,
            ApiVersions.class,
            Time.class);
    constructor.setAccessible(true);
    return (Producer<byte[], byte[]>)
        constructor.newInstance(
            config, null, null, metadata, null, null, new ApiVersions(), Time.SYSTEM);
  }

  private static final class ExistingTopic extends ProducerMetadata {
    private final String topic;

    ExistingTopic(ProducerConfig config, String topic) {
      super(
          config.getLong(ProducerConfig.RETRY_BACKOFF_MS_CONFIG),
          config.getLong(ProducerConfig.RETRY_BACKOFF_MAX_MS_CONFIG),
          config.getLong(ProducerConfig.METADATA_MAX_AGE_CONFIG),
          config.getLong(ProducerConfig.METADATA_MAX_IDLE_CONFIG),
          new LogContext(),
          new ClusterResourceListeners(),
          Time.SYSTEM);
      this.topic = topic;
    }

    @Override
    public synchronized MetadataRequest.Builder newMetadataRequestBuilder() {
      return new MetadataRequest.Builder(List.of(topic), false);
    }

    @Override
    public synchronized MetadataRequest.Builder newMetadataRequestBuilderForNewTopics() {
      return newMetadataRequestBuilder();
    }
  }

  /** Completes once every in-sync replica has the message. {@link #explain} reads a failure. */
  @SuppressWarnings("FutureReturnValueIgnored") // The callback hears the same.
  public CompletableFuture<RecordMetadata> send(ProducerRecord<byte[], byte[]> message) {
    CompletableFuture<RecordMetadata> stored = new CompletableFuture<>();
    try {
      producer.send(
          message,
          (place, failure) -> {
            if (failure == null) {
              stored.complete(place);
            } else {
              stored.completeExceptionally(failure);
            }
          });
    } catch (InterruptException e) {
      throw new CancellationException();
    } catch (KafkaException e) {
      stored.completeExceptionally(e);
    }
    return stored;
  }

  /** Waits until every message has been stored or has failed. */
  public void flush() {
    producer.flush();
  }

  public ProblemException explain(Throwable failure) {
    String action = "write to topic '" + topic + "'";
    if (!KafkaFaults.isSilence(failure)) {
      return KafkaFaults.explain(cluster.properties(), action, failure);
    } else if (ExceptionUtils.indexOfType(failure, UnknownTopicOrPartitionException.class) >= 0) {
      return new ProblemException("Topic '" + topic + "' no longer exists.", failure);
    }
    return new ProblemException(
        KafkaFaults.explain(cluster.properties(), action, failure).getMessage()
            + " A message that got no answer may have been stored all the same.",
        failure);
  }

  /** Drops what has not been sent. */
  @Override
  public void close() {
    // An interrupted producer would throw half-way through closing.
    boolean interrupted = Thread.interrupted();
    try {
      producer.close(Duration.ZERO);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
