package dev.weir.connector.kafka.probe;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.requests.MetadataResponse;

/**
 * Walks the path that a client takes, one step at a time, and names the step that fails: DNS, the
 * connection, TLS, sign-in, or an address that a broker advertises.
 */
public final class ClusterProbe {
  private static final Duration STEP_TIMEOUT = Duration.ofSeconds(3);
  private static final int FAULTS_NAMED = 3;
  private static final Executor THREAD_PER_TASK =
      task -> {
        Thread thread = new Thread(task, "weir-probe");
        thread.setDaemon(true);
        thread.start();
      };

  private final Map<String, String> properties;
  private final String servers;

  private ClusterProbe(Map<String, String> properties) {
    this.properties = Map.copyOf(properties);
    this.servers = properties.getOrDefault(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG, "");
  }

  /** Completes within seconds, and never with an exception. It may be left to run out. */
  public static CompletableFuture<Finding> start(Map<String, String> clientProperties) {
    ClusterProbe probe = new ClusterProbe(clientProperties);
    return CompletableFuture.supplyAsync(
            () -> new AdminClientConfig(probe.properties), Runnable::run)
        .thenCompose(probe::walkInTime)
        .exceptionally(probe::explain);
  }

  /** A DNS lookup or an identity provider can hang for longer than any timeout of ours. */
  private CompletableFuture<Finding> walkInTime(AdminClientConfig config) {
    Duration timeout =
        properties.containsKey(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG)
            ? Duration.ofMillis(config.getInt(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG))
            : STEP_TIMEOUT;
    return CompletableFuture.supplyAsync(
            () -> walk(address -> Visit.to(address, config, timeout)), THREAD_PER_TASK)
        .completeOnTimeout(
            unreachable("DNS, the broker or its identity provider gave no answer in time.", false),
            timeout.toMillis() * 5 / 2,
            TimeUnit.MILLISECONDS);
  }

  private Finding walk(Function<Address, Visit> visit) {
    List<Visit> bootstrap = inParallel(Address.parseAll(servers), visit);
    Visit entry = bootstrap.stream().filter(v -> v.answer().isPresent()).findFirst().orElse(null);
    if (entry == null) {
      return unreachable(
          bootstrap.size() == 1 ? "it " + bootstrap.get(0).fault() + "." : describe(bootstrap),
          bootstrap.stream().noneMatch(Visit::timedOut));
    }
    MetadataResponse cluster = entry.answer().orElseThrow();
    List<Address> advertised =
        cluster.brokers().stream().map(node -> new Address(node.host(), node.port())).toList();
    List<Visit> failed =
        inParallel(
                advertised,
                address ->
                    address.equals(entry.address())
                        ? entry
                        : visit.apply(address).expecting(cluster))
            .stream()
            .filter(v -> v.answer().isEmpty())
            .toList();
    int answering = advertised.size() - failed.size();
    if (failed.isEmpty()) {
      return new Finding(answering, Optional.empty(), false);
    }
    String fault =
        ("Kafka at %s answers, but sends clients on to an address that does not: %s If that broker is"
                + " running, its advertised.listeners must name an address that this machine can reach.")
            .formatted(entry.address(), describe(failed));
    return new Finding(
        answering,
        Optional.of(fault),
        answering == 0 && failed.stream().noneMatch(Visit::timedOut));
  }

  private static List<Visit> inParallel(List<Address> addresses, Function<Address, Visit> visit) {
    List<CompletableFuture<Visit>> visits =
        addresses.stream()
            .map(
                address ->
                    CompletableFuture.supplyAsync(() -> visit.apply(address), THREAD_PER_TASK))
            .toList();
    return visits.stream().map(CompletableFuture::join).toList();
  }

  private static String describe(List<Visit> failed) {
    List<String> named =
        failed.stream().limit(FAULTS_NAMED).map(v -> v.address() + " " + v.fault() + ".").toList();
    int others = failed.size() - named.size();
    return String.join(" ", named) + (others > 0 ? " " + others + " more fail too." : "");
  }

  private Finding unreachable(String why, boolean hopeless) {
    return Finding.failure("Cannot reach Kafka at " + servers + ": " + why, hopeless);
  }

  private Finding explain(Throwable failure) {
    return Finding.failure(
        SecurityFaults.explain(failure, servers)
            .orElse(
                "Cannot use Kafka at "
                    + servers
                    + ": "
                    + ExceptionUtils.getRootCause(failure).getMessage()),
        false);
  }
}
