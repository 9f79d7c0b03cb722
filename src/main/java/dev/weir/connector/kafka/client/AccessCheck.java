package dev.weir.connector.kafka.client;

import dev.weir.connector.kafka.probe.ClusterProbe;
import dev.weir.connector.kafka.probe.Finding;
import dev.weir.problem.Cancellation;
import dev.weir.problem.ProblemException;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.AuthorizationException;

/** Checks that an account can reach every broker of a cluster and read from it. Changes nothing. */
public final class AccessCheck {
  /** With more topics than this, asking for the rights on each would take too long. */
  private static final int TOPICS_CHECKED = 50;

  private AccessCheck() {}

  /** Returns what was found, as a sentence, or throws what is wrong. */
  public static String run(Map<String, String> clientProperties, Cancellation cancellation) {
    try (KafkaCluster cluster = new KafkaCluster(clientProperties)) {
      CompletableFuture<Finding> probe = ClusterProbe.start(cluster.properties());
      cancellation.onCancel(() -> probe.cancel(false));
      Finding finding = probe.join();
      if (finding.fault().isPresent()) {
        throw new ProblemException(finding.fault().get());
      }
      Set<String> topics = cluster.await("list topics", cluster.admin().listTopics().names());
      cancellation.throwIfCancelled();
      checkRights(cluster, topics);
      return "Connected: %s, %s."
          .formatted(count(finding.brokers(), "broker"), count(topics.size(), "topic"));
    }
  }

  private static void checkRights(KafkaCluster cluster, Set<String> topics) {
    if (topics.isEmpty() && hidesTopics(cluster)) {
      throw new ProblemException(
          "Signed in, but this account is not authorised to see any topic. It needs the Describe and Read permissions on topics.");
    }
    if (!topics.isEmpty() && topics.size() <= TOPICS_CHECKED && !mayReadAny(cluster, topics)) {
      throw new ProblemException(
          "Signed in, but this account is not authorised to read any topic that it sees. It needs the Read permission on topics.");
    }
  }

  /** A listing is empty in both cases, but asking for any name tells "not allowed" from "none". */
  private static boolean hidesTopics(KafkaCluster cluster) {
    try {
      cluster.find("weir-" + UUID.randomUUID());
      return false;
    } catch (ProblemException e) {
      if (e.getCause() instanceof AuthorizationException) {
        return true;
      }
      throw e;
    }
  }

  private static boolean mayReadAny(KafkaCluster cluster, Set<String> topics) {
    DescribeTopicsOptions withRights =
        new DescribeTopicsOptions().includeAuthorizedOperations(true);
    return cluster
        .await("see topics", cluster.admin().describeTopics(topics, withRights).allTopicNames())
        .values()
        .stream()
        .map(TopicDescription::authorizedOperations)
        .anyMatch(
            rights -> rights == null || rights.isEmpty() || rights.contains(AclOperation.READ));
  }

  private static String count(int number, String noun) {
    return "%,d %s%s".formatted(number, noun, number == 1 ? "" : "s");
  }
}
