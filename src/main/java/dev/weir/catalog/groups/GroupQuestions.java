package dev.weir.catalog.groups;

import dev.weir.connector.kafka.client.KafkaCluster;
import dev.weir.connector.kafka.client.TopicInfo;
import dev.weir.problem.ProblemException;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsResult;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsSpec;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.GroupAuthorizationException;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/**
 * What a cluster is asked about groups. The client puts all groups of one call into one request for
 * each coordinator. Nothing here joins, creates or changes a group.
 */
record GroupQuestions(KafkaCluster cluster, TopicInfo topic) {
  private static final Set<String> READING_PROTOCOLS = Set.of("", "consumer", "streams");

  /** A group's state and members. */
  record Membership(GroupState state, List<Group.Member> members) {
    boolean readsTheTopic() {
      return members.stream().anyMatch(member -> !member.partitions().isEmpty());
    }
  }

  /** The groups that commit offsets and that the account may see, with their states. */
  Map<String, GroupState> list() {
    return cluster.await("list consumer groups", cluster.admin().listGroups().all()).stream()
        .filter(group -> READING_PROTOCOLS.contains(group.protocol()))
        .filter(group -> !group.type().equals(Optional.of(GroupType.SHARE)))
        .collect(
            Collectors.toMap(
                GroupListing::groupId,
                group -> group.groupState().orElse(GroupState.UNKNOWN),
                (one, same) -> one));
  }

  /** Without this right, a broker lists only the groups that the account may describe. */
  boolean mayListAll() {
    DescribeClusterOptions withRights =
        new DescribeClusterOptions().includeAuthorizedOperations(true);
    Set<AclOperation> rights =
        cluster.await(
            "describe the cluster",
            cluster.admin().describeCluster(withRights).authorizedOperations());
    return rights == null || rights.contains(AclOperation.DESCRIBE);
  }

  /** By group and partition. A group that the account may not describe is left out. */
  Map<String, Map<Integer, Long>> commits(Collection<String> groups) {
    if (groups.isEmpty()) {
      return Map.of();
    }
    var partitions =
        new ListConsumerGroupOffsetsSpec()
            .topicPartitions(
                IntStream.range(0, topic.partitions())
                    .mapToObj(p -> new TopicPartition(topic.name(), p))
                    .toList());
    ListConsumerGroupOffsetsResult answers =
        cluster
            .admin()
            .listConsumerGroupOffsets(
                groups.stream().collect(Collectors.toMap(g -> g, g -> partitions)));
    Map<String, Map<Integer, Long>> commits = new HashMap<>();
    for (String group : groups) {
      answer(group, answers.partitionsToOffsetAndMetadata(group))
          .ifPresent(
              offsets -> {
                Map<Integer, Long> own = new HashMap<>();
                offsets.forEach(
                    (partition, commit) -> {
                      if (commit != null) {
                        own.put(partition.partition(), commit.offset());
                      }
                    });
                commits.put(group, own);
              });
    }
    return commits;
  }

  /** A group that is gone, or is not one of consumers, is left out. */
  Map<String, Membership> memberships(Collection<String> groups) {
    Map<String, Membership> found = new HashMap<>();
    if (!groups.isEmpty()) {
      cluster
          .admin()
          .describeConsumerGroups(groups)
          .describedGroups()
          .forEach(
              (group, asked) ->
                  answer(group, asked).ifPresent(its -> found.put(group, membership(its))));
    }
    return found;
  }

  private Membership membership(ConsumerGroupDescription group) {
    return new Membership(
        group.groupState(),
        group.members().stream()
            .map(this::member)
            .sorted(Comparator.comparing(Group.Member::client).thenComparing(Group.Member::id))
            .toList());
  }

  private Group.Member member(MemberDescription member) {
    return new Group.Member(
        member.groupInstanceId().orElse(member.consumerId()),
        member.clientId(),
        // The broker prints a Java address, which has a slash after its unknown name.
        StringUtils.stripStart(member.host(), "/"),
        member.assignment().topicPartitions().stream()
            .filter(partition -> partition.topic().equals(topic.name()))
            .map(TopicPartition::partition)
            .sorted()
            .toList());
  }

  private <T> Optional<T> answer(String group, Future<T> asked) {
    try {
      return Optional.of(cluster.await("describe group '" + group + "'", asked));
    } catch (ProblemException e) {
      if (e.getCause() instanceof GroupAuthorizationException
          || e.getCause() instanceof GroupIdNotFoundException) {
        return Optional.empty();
      }
      throw e;
    }
  }
}
