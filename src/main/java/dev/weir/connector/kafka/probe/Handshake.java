package dev.weir.connector.kafka.probe;

import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.clients.ApiVersions;
import org.apache.kafka.clients.ClientRequest;
import org.apache.kafka.clients.ClientUtils;
import org.apache.kafka.clients.DefaultHostResolver;
import org.apache.kafka.clients.ManualMetadataUpdater;
import org.apache.kafka.clients.NetworkClient;
import org.apache.kafka.clients.NetworkClientUtils;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.requests.MetadataRequest;
import org.apache.kafka.common.requests.MetadataResponse;
import org.apache.kafka.common.utils.LogContext;
import org.apache.kafka.common.utils.Time;

/**
 * Signs in at one given address and asks which brokers the cluster has. The public clients cannot
 * do this: they move on to the advertised addresses before they give any answer.
 */
final class Handshake {
  private Handshake() {}

  /**
   * Asks about no topic, so it needs no rights and creates nothing.
   *
   * @throws SocketTimeoutException if the other side stays silent
   * @throws IOException if it hangs up
   */
  static MetadataResponse with(Address address, AdminClientConfig config, Duration timeout)
      throws IOException {
    long deadline = System.nanoTime() + timeout.toNanos();
    try {
      return ask(address, config, timeout);
    } catch (IOException e) {
      // The client reports a request that timed out as a disconnection too.
      throw System.nanoTime() - deadline >= 0 ? new SocketTimeoutException() : e;
    }
  }

  private static MetadataResponse ask(Address address, AdminClientConfig config, Duration timeout)
      throws IOException {
    Node node = new Node(-1, address.host(), address.port());
    try (Metrics metrics = new Metrics();
        NetworkClient client =
            ClientUtils.createNetworkClient(
                config,
                config.getString(AdminClientConfig.CLIENT_ID_CONFIG),
                metrics,
                "probe",
                new LogContext("[Probe] "),
                new ApiVersions(),
                Time.SYSTEM,
                1,
                (int) timeout.toMillis(),
                new ManualMetadataUpdater(List.of(node)),
                new DefaultHostResolver())) {
      if (!NetworkClientUtils.awaitReady(client, node, Time.SYSTEM, timeout.toMillis())) {
        throw new SocketTimeoutException();
      }
      ClientRequest request =
          client.newClientRequest(
              node.idString(),
              new MetadataRequest.Builder(List.of(), false),
              Time.SYSTEM.milliseconds(),
              true);
      return (MetadataResponse)
          NetworkClientUtils.sendAndReceive(client, request, Time.SYSTEM).responseBody();
    }
  }
}
