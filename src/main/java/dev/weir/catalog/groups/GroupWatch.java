package dev.weir.catalog.groups;

import dev.weir.catalog.TopicHandle;
import dev.weir.catalog.groups.GroupQuestions.Membership;
import dev.weir.catalog.messages.Messages;
import dev.weir.catalog.messages.StoredMessage;
import dev.weir.connector.kafka.Topic;
import dev.weir.connector.kafka.client.PartitionRange;
import dev.weir.connector.kafka.client.TopicInfo;
import dev.weir.problem.Cancellation;
import dev.weir.schema.Position;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.apache.kafka.common.GroupState;
import org.jspecify.annotations.Nullable;

/** Follows the groups that read one topic. Calls block, and take turns. */
public final class GroupWatch {
  /**
   * The groups at one moment, in order of name.
   *
   * @param restricted whether there may be others that the account is not allowed to see
   */
  public record Look(Instant time, List<Group> groups, boolean restricted) {}

  private final TopicHandle handle;
  private Backlog backlog = new Backlog();
  private Map<String, GroupState> followed = Map.of();
  private @Nullable TopicInfo seen;
  private boolean restricted;

  public GroupWatch(TopicHandle handle) {
    this.handle = handle;
  }

  /**
   * Asks for the groups as they are now.
   *
   * @param search whether to look through all of the cluster's groups, and not only at those that
   *     the last search found
   */
  public synchronized Look look(boolean search, Cancellation cancellation) {
    Topic topic = handle.now();
    GroupQuestions ask = new GroupQuestions(topic.cluster(), topic.info());
    if (!topic.info().equals(seen)) {
      backlog = new Backlog();
    }
    boolean searching = search || !topic.info().equals(seen);
    Map<String, GroupState> candidates = searching ? ask.list() : followed;
    // Before the ends are asked for, so that no commit can be newer than they are.
    Map<String, Map<Integer, Long>> commits = ask.commits(candidates.keySet());
    cancellation.throwIfCancelled();
    Map<String, Membership> memberships =
        ask.memberships(
            commits.entrySet().stream()
                .filter(
                    group ->
                        !group.getValue().isEmpty()
                            || candidates.get(group.getKey()) != GroupState.EMPTY)
                .map(Map.Entry::getKey)
                .toList());
    if (searching) {
      restricted = commits.size() < candidates.size() || !ask.mayListAll();
    }
    List<PartitionRange> ranges = topic.ranges();
    backlog.read(topic, nearTheEnd(ranges, commits.values()), cancellation);
    Map<Integer, Long> written =
        beyond(ranges, commits.values()) ? topic.cluster().writtenEnds(topic.info()) : Map.of();
    List<Group> groups = new ArrayList<>();
    commits.forEach(
        (name, offsets) -> {
          Membership membership =
              memberships.getOrDefault(
                  name,
                  new Membership(candidates.getOrDefault(name, GroupState.UNKNOWN), List.of()));
          if (!offsets.isEmpty() || membership.readsTheTopic()) {
            groups.add(
                new Group(
                    name,
                    membership.state(),
                    membership.members(),
                    ranges.stream()
                        .map(range -> progress(range, offsets.get(range.partition()), written))
                        .toList()));
          }
        });
    groups.sort(
        Comparator.comparing(Group::name, String.CASE_INSENSITIVE_ORDER)
            .thenComparing(Group::name));
    followed = groups.stream().collect(Collectors.toMap(Group::name, Group::state));
    seen = topic.info();
    return new Look(Instant.now(), List.copyOf(groups), restricted);
  }

  /** In each partition, from the earliest position that is near enough to count from. */
  private static List<PartitionRange> nearTheEnd(
      List<PartitionRange> ranges, Collection<Map<Integer, Long>> commits) {
    return ranges.stream()
        .flatMap(
            range ->
                commits.stream()
                    .map(
                        offsets ->
                            range.within(
                                offsets.getOrDefault(range.partition(), range.end()), range.end()))
                    .filter(unread -> !unread.isEmpty() && unread.span() <= Backlog.WINDOW)
                    .min(Comparator.comparingLong(PartitionRange::start))
                    .stream())
        .toList();
  }

  private static boolean beyond(
      List<PartitionRange> ranges, Collection<Map<Integer, Long>> commits) {
    return ranges.stream()
        .anyMatch(
            range ->
                commits.stream()
                    .anyMatch(
                        offsets -> offsets.getOrDefault(range.partition(), 0L) > range.end()));
  }

  private Group.Progress progress(
      PartitionRange range, @Nullable Long commit, Map<Integer, Long> written) {
    Optional<Lag> lag;
    if (commit == null) {
      lag = range.isEmpty() ? Optional.of(Lag.NONE) : Optional.empty();
    } else {
      // A consumer that reads uncommitted messages may be inside an open transaction.
      boolean pastTheEnd = commit > written.getOrDefault(range.partition(), range.end());
      lag =
          pastTheEnd
              ? Optional.empty()
              : Optional.of(backlog.of(range.within(commit, range.end())));
    }
    return new Group.Progress(
        range.partition(),
        commit == null ? OptionalLong.empty() : OptionalLong.of(commit),
        range.start(),
        range.end(),
        lag);
  }

  /** The message that a group with this commit reads next, unless it has read them all. */
  public Optional<Position> nextMessage(int partition, long committed, Cancellation cancellation) {
    Topic topic = handle.now();
    PartitionRange range = topic.ranges().get(topic.info().requirePartition(partition));
    return Messages.first(topic, range.within(committed, range.end()), cancellation)
        .map(StoredMessage::position);
  }
}
