package dev.weir.catalog;

import static dev.weir.testing.TestBroker.join;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.catalog.groups.Group;
import dev.weir.catalog.groups.GroupWatch;
import dev.weir.catalog.groups.Lag;
import dev.weir.problem.Cancellation;
import dev.weir.schema.Position;
import dev.weir.testing.SecuredBroker;
import dev.weir.testing.TestBroker;
import dev.weir.testing.TestSql;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GroupWatchTest {
  private final TestBroker broker = TestBroker.shared();
  private final String topic = TestSql.uniqueName();
  private final Cancellation never = new Cancellation();
  @TempDir Path home;
  private Browsing browsing;

  @AfterEach
  void close() {
    browsing.close();
  }

  private GroupWatch watch() {
    browsing = new Browsing(home, broker);
    return new GroupWatch(browsing.topic(topic));
  }

  private void fill(int partition, int count) {
    broker.send(Collections.nCopies(count, TestSql.record(topic, partition, null, "{}")));
  }

  @Test
  void lagFollowsRetentionAndIsUnknownWithoutAUsableCommit() {
    broker.createTopic(topic, 5);
    List.of(0, 1, 2, 3).forEach(partition -> fill(partition, 10));
    fill(4, 1500);
    broker.commit(topic + "-g", topic, Map.of(0, 4L, 1, 2L, 3, 99L, 4, 0L));
    join(
        broker
            .admin()
            .deleteRecords(Map.of(new TopicPartition(topic, 1), RecordsToDelete.beforeOffset(7)))
            .all());
    GroupWatch watch = watch();

    Group group = watch.look(true, never).groups().get(0);

    assertThat(group.partitions())
        .extracting(progress -> progress.lag().orElse(null))
        .containsExactly(new Lag(6, true), new Lag(3, true), null, null, new Lag(1500, false));
    assertThat(group.partitions().get(1).expired()).isEqualTo(5);
    assertThat(group.partitions().get(3).isPastTheEnd()).isTrue();
    assertThat(group.lag()).contains(new Lag(1509, false));
    assertThat(watch.nextMessage(1, 2, never)).contains(new Position(1, 7));

    fill(0, 2);
    assertThat(watch.look(false, never).groups().get(0).partitions().get(0).lag())
        .contains(new Lag(8, true));
  }

  @Test
  void markersAbortedMessagesAndOpenTransactionsAreNoLag() {
    broker.createTopic(topic, 1);
    try (var producer = broker.newProducer(Map.of("transactional.id", topic))) {
      producer.initTransactions();
      for (boolean commit : List.of(true, false, true, false)) {
        producer.beginTransaction();
        join(producer.send(TestSql.record(topic, 0, null, "{}")));
        if (commit) {
          producer.commitTransaction();
        } else {
          producer.abortTransaction();
        }
      }
      producer.beginTransaction();
      join(producer.send(TestSql.record(topic, 0, null, "{}")));
      Map.of("a", 1L, "b", 5L, "c", 9L)
          .forEach((name, offset) -> broker.commit(topic + name, topic, Map.of(0, offset)));
      GroupWatch watch = watch();

      assertThat(watch.look(true, never).groups())
          .extracting(group -> group.lag().orElseThrow())
          .containsExactly(new Lag(1, true), Lag.NONE, Lag.NONE);
      assertThat(watch.nextMessage(0, 1, never)).contains(new Position(0, 4));
      assertThat(watch.nextMessage(0, 5, never)).isEmpty();
      producer.abortTransaction();
    }
  }

  @Test
  void aMemberThatHasNotCommittedIsSeenAndLookingChangesNothing() {
    broker.createTopic(topic, 2);
    fill(0, 1);
    Map<String, Object> config =
        Map.of(
            "bootstrap.servers",
            broker.bootstrapServers(),
            "group.id",
            topic,
            "client.id",
            "worker",
            "enable.auto.commit",
            false);
    try (var consumer =
        new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      consumer.subscribe(List.of(topic));
      await()
          .pollInSameThread()
          .atMost(Duration.ofSeconds(30))
          .until(
              () ->
                  consumer.poll(Duration.ofMillis(50)).isEmpty()
                      && !consumer.assignment().isEmpty());
      var before = join(broker.admin().listGroups().all());

      GroupWatch.Look look = watch().look(true, never);

      Group group = look.groups().get(0);
      assertThat(look.restricted()).isFalse();
      assertThat(group.state()).isEqualTo(GroupState.STABLE);
      assertThat(group.readerOf(1).orElseThrow().client()).isEqualTo("worker");
      assertThat(group.lag()).isEmpty();
      assertThat(join(broker.admin().listGroups().all()))
          .containsExactlyInAnyOrderElementsOf(before);
      assertThat(
              join(broker.admin().listConsumerGroupOffsets(topic).partitionsToOffsetAndMetadata()))
          .isEmpty();
    }
  }

  @Test
  void aThousandGroupsTakeAFewRequests() {
    broker.createTopic(topic, 1);
    var offset = Map.of(new TopicPartition(topic, 0), new OffsetAndMetadata(0));
    List<String> names = IntStream.range(0, 1000).mapToObj(n -> topic + n).toList();
    names.stream()
        .map(name -> broker.admin().alterConsumerGroupOffsets(name, offset).all())
        .toList()
        .forEach(TestBroker::join);
    GroupWatch watch = watch();

    assertThat(watch.look(true, never).groups()).hasSize(1000);

    assertThat(browsing.topic(topic).now().cluster().admin().metrics())
        .anySatisfy(
            (name, metric) -> {
              assertThat(name.name() + " " + name.group())
                  .isEqualTo("request-total admin-client-metrics");
              assertThat((Double) metric.metricValue()).isLessThan(40);
            });
    join(broker.admin().deleteConsumerGroups(names).all());
  }

  @Test
  void anAccountSeesOnlyTheGroupsItMayAndNeedsNoRightToRead() {
    SecuredBroker secured = TestBroker.secured();
    secured.createTopic(topic, 1);
    secured.send(topic, "{}", "{}");
    secured.commit(topic + "-open", topic, Map.of(0, 1L));
    secured.commit(topic + "-shut", topic, Map.of(0, 1L));
    browsing = new Browsing(home, secured.newUser(topic));
    secured.allow(topic, topic, AclOperation.DESCRIBE);
    GroupWatch watch = new GroupWatch(browsing.topic(topic));

    GroupWatch.Look none = watch.look(true, never);
    assertThat(none.groups()).isEmpty();
    assertThat(none.restricted()).isTrue();

    secured.allow(topic, ResourceType.GROUP, topic + "-open", AclOperation.DESCRIBE);
    assertThat(watch.look(true, never).groups())
        .extracting(group -> group.lag().orElseThrow())
        .containsExactly(new Lag(1, false));

    secured.allow(topic, ResourceType.CLUSTER, "kafka-cluster", AclOperation.DESCRIBE);
    GroupWatch.Look listed = watch.look(true, never);
    assertThat(listed.groups()).extracting(Group::name).containsExactly(topic + "-open");
    assertThat(listed.restricted()).isTrue();
  }
}
